//! The universe of the open plane, which is saved after every change.

use std::error::Error;
use std::sync::Arc;

use crate::engine::Control;
use crate::engine::life::session::{Command, Event, Session, Source};
use crate::engine::life::{AnyPattern, Bounds, Point};
use crate::engine::text::grouped;
use crate::plain::Context;
use crate::plain::place::Done;
use crate::profile::life::{
    Drawings, Encoder, Lineage, OtherDrawing, Revision, SavedUniverse, UNIVERSES, Unencoded, Viewpoint, not_saved,
};

pub struct Universe {
    pub session: Session,
    drawings: Drawings,
    /// Where the screen last looked, if this universe came from a save.
    viewpoint: Option<Viewpoint>,
    encoder: Encoder,
    /// Saves that were too large to open. The next write marks them so, lest it drop them.
    unopened: Vec<Revision>,
}

/// The saved universes, the latest first.
pub fn recent(cx: &mut Context) -> Vec<SavedUniverse> {
    let stored = cx.load(vec![UNIVERSES.any()]).get(UNIVERSES).cloned().unwrap_or_default();
    cx.profile.insert(UNIVERSES.any(), Arc::new(stored.clone()));
    stored.list
}

impl Universe {
    pub fn empty(cx: &mut Context) -> Result<Self, Box<dyn Error>> {
        let session = Session::new(cx.profile.settings.life.resources(&cx.limits))?;
        let drawings = Drawings::new(Lineage::new(cx.seeds.game_id(), None));
        Ok(Self { session, drawings, viewpoint: None, encoder: Encoder::default(), unopened: Vec::new() })
    }

    pub fn open(&mut self, source: Source, cx: &mut Context) -> Done {
        self.session.apply(Command::Open(source), &cx.begin_work())?;
        (self.drawings, self.viewpoint) = (Drawings::new(Lineage::new(cx.seeds.game_id(), None)), None);
        self.save(cx);
        Ok(())
    }

    pub fn resume(&mut self, saved: SavedUniverse, cx: &mut Context) -> Done {
        let outcome = saved.resume(&mut self.session, &cx.begin_work());
        if let Some(reason) = outcome.map_err(|failure| failure.trim_end_matches('.').to_owned())? {
            let refusal = format!("{:.40} cannot be opened here: {reason}. Its save is left as it is", saved.title);
            self.unopened.retain(|known| known.saved.id != saved.id);
            self.unopened.extend(saved.marked_too_large());
            return Err(refusal.into());
        }
        self.drawings = Drawings::new(Lineage::new(cx.seeds.game_id(), Some(saved.as_origin())));
        self.viewpoint = Some(saved.viewpoint());
        self.save(cx);
        Ok(())
    }

    /// Carries out any command but an opening, and tells of whatever was not asked for.
    pub fn apply(&mut self, command: Command, cx: &mut Context) -> Done {
        self.apply_all([command], cx)
    }

    /// The same for several, up to the first that is refused, with one save.
    pub fn apply_all(&mut self, commands: impl IntoIterator<Item = Command>, cx: &mut Context) -> Done {
        let done = commands.into_iter().try_for_each(|command| self.apply_unsaved(command, cx));
        // A run that was refused part of the way has moved on all the same.
        self.save(cx);
        done
    }

    fn apply_unsaved(&mut self, command: Command, cx: &mut Context) -> Done {
        let (control, viewpoint) = (cx.begin_work(), self.viewpoint());
        let outcome = self.drawings.edit(&mut self.session, command, viewpoint, &control);
        if let Ok((_, Some(OtherDrawing { dead: Some(dead) }))) = &outcome {
            self.store(dead, cx);
            cx.say("The drawing that died is kept under recent.");
        }
        cx.say_all(outcome?.0.iter().filter_map(news));
        Ok(())
    }

    pub fn pattern(&mut self, area: Option<&Bounds>, cx: &mut Context) -> Result<AnyPattern, Box<dyn Error>> {
        Ok(self.session.pattern(area, &cx.begin_work())?)
    }

    /// A new universe is saved with its middle in view, for the screen's sake.
    fn viewpoint(&self) -> Viewpoint {
        self.viewpoint.clone().unwrap_or_else(|| {
            let centre = self.session.universe().bounds().map(|bounds| Point::middle_of(&bounds)).unwrap_or_default();
            Viewpoint { cursor: centre.clone(), centre, zoom: 0 }
        })
    }

    fn save(&mut self, cx: &mut Context) {
        let viewpoint = self.viewpoint();
        match self.drawings.save(&mut self.session, viewpoint) {
            Ok(save) => self.store(&save, cx),
            Err(refusal) => cx.say(not_saved(refusal)),
        }
    }

    fn store(&mut self, save: &Unencoded, cx: &mut Context) {
        let unstoppable = Control::new();
        let revision = match self.encoder.encode(save, self.session.resources().budget(&unstoppable), &cx.limits) {
            Ok(revision) => revision,
            Err(error) => return cx.say(not_saved(error)),
        };
        let (mut known, writes) =
            (cx.profile.get(UNIVERSES).cloned().unwrap_or_default(), cx.profile.universe_writes.clone());
        if let Some(change) = writes.change_for(vec![revision], true, &mut self.unopened, &mut known, cx.limits) {
            let began = cx.host.uptime();
            cx.profile.change(change);
            cx.store();
            // On a shared machine, a stream of commands must not keep the disk busy.
            if cx.limits.life.rest_factor > 0 {
                cx.host.rest((cx.host.uptime() - began) * cx.limits.life.rest_factor);
            }
            cx.say_all(writes.dropped_notice());
        }
    }
}

fn news(event: &Event) -> Option<String> {
    Some(match event {
        Event::Interrupted(_) => "Stopped.".into(),
        Event::Died => "Everything has died.".into(),
        Event::NewStart(generation) => format!("This is a new start, at generation {generation}."),
        Event::RuleAdopted(rule) => format!("The rule is now the pattern's own, {}.", rule.on_plane()),
        Event::StatesLost(loss) => format!("This rule has other states, so {loss}. Undo takes that back."),
        Event::Clipped => "What lay past the edge is left out.".into(),
        Event::Repeats(1) => "Nothing changes any more.".into(),
        Event::Repeats(period) => format!("Nothing new will happen: it repeats every {} generations.", grouped(period)),
        Event::SteppedAlone(_) => return None,
    })
}
