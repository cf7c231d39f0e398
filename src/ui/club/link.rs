//! How a screen asks the club for something, and how the club's reports reach the screens.

use std::collections::VecDeque;

use crate::engine::club::matches::{MatchId, MatchView};
use crate::engine::club::{self, Report, Request};
use crate::profile::club::{Membership, NO_CLUB};
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::{Context, Effect};

pub struct ClubLink {
    membership: Membership,
    /// One for each request that the club has yet to answer, in order.
    replies: VecDeque<Reply<club::Reply>>,
}

impl From<Membership> for ClubLink {
    fn from(membership: Membership) -> Self {
        Self { membership, replies: VecDeque::new() }
    }
}

impl Context {
    pub fn club(&self) -> Option<&Membership> {
        self.club.as_ref().map(|link| &link.membership)
    }

    pub fn club_match(&self, id: MatchId) -> Option<&MatchView> {
        self.club()?.find(id)
    }

    /// The request is carried out even if nobody waits for the reply. When that comes, [`Self::club`] shows its effect.
    pub fn ask_club(&mut self, request: Request) -> Pending<club::Reply> {
        let (reply, pending) = pending::channel();
        match &mut self.club {
            Some(link) => {
                link.replies.push_back(reply);
                self.request(Effect::AskClub(request));
            }
            None => reply.send(Err(NO_CLUB.into())),
        }
        pending
    }

    pub(in crate::ui) fn take_club_report(&mut self, mut report: Report) {
        let Some(link) = &mut self.club else { return };
        let notice = link.membership.adopt(&mut report);
        for answer in report.replies {
            link.replies.pop_front().inspect(|reply| reply.send(answer));
        }
        if let Some(notice) = notice {
            self.warn(notice);
        }
    }

    pub(in crate::ui) fn post_results_to_club(&mut self) {
        if let Some(request) = self.club.as_mut().and_then(|link| link.membership.unposted(&self.profile)) {
            self.ask_club(request);
        }
    }

    /// Tells of the matches that have come to want the player, but for the one `on_show`.
    pub(in crate::ui) fn announce_matches(&mut self, on_show: Option<MatchId>) {
        for news in self.club.as_mut().map(|link| link.membership.announcements(on_show)).unwrap_or_default() {
            self.tell(format!("{news} See Club."));
        }
    }
}
