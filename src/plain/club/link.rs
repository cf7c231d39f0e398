//! How a place asks the club for something, and how the club's reports reach the dialogue.

use crate::engine::club::matches::MatchId;
use crate::engine::club::{Reply, Request};
use crate::plain::Context;
use crate::profile::club::{Membership, NO_CLUB};

pub struct ClubLink {
    membership: Membership,
    /// How many requests the club has yet to answer.
    unanswered: usize,
}

impl From<Membership> for ClubLink {
    fn from(membership: Membership) -> Self {
        Self { membership, unanswered: 0 }
    }
}

impl Context {
    pub(in crate::plain) fn club(&self) -> Option<&Membership> {
        self.club.as_ref().map(|link| &link.membership)
    }

    /// Waits for the reply. By then [`Self::club`] shows its effect.
    pub(in crate::plain) fn ask_club(&mut self, request: Request) -> Reply {
        self.tell_club(request);
        self.take_club_reports(true).unwrap_or(Err(NO_CLUB.into()))
    }

    /// Does not wait.
    pub(in crate::plain) fn tell_club(&mut self, request: Request) {
        if let Some(link) = &mut self.club {
            link.unanswered += 1;
            self.host.tell_club(request);
        }
    }

    /// Takes those that have come, or with `waits` all that are owed. Returns the last reply.
    pub(in crate::plain) fn take_club_reports(&mut self, waits: bool) -> Option<Reply> {
        let mut last = None;
        while let Some(link) = &mut self.club
            && let Some(mut report) = self.host.next_club_report(waits && link.unanswered > 0)
        {
            link.unanswered = link.unanswered.saturating_sub(report.replies.len());
            let notice = link.membership.adopt(&mut report);
            self.say_all(notice);
            last = report.replies.pop().or(last);
        }
        last
    }

    pub(in crate::plain) fn post_results_to_club(&mut self) {
        if let Some(request) = self.club.as_mut().and_then(|link| link.membership.unposted(&self.profile)) {
            self.tell_club(request);
        }
    }

    /// Tells of the matches that have come to want the player, but for the one `on_show`.
    pub(in crate::plain) fn announce_matches(&mut self, on_show: Option<MatchId>) {
        for news in self.club.as_mut().map(|link| link.membership.announcements(on_show)).unwrap_or_default() {
            self.say_exactly(format!("{news} Club is in the first menu."));
        }
    }
}
