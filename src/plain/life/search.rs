//! The soup search, and the collection that it fills.

use super::plane;
use crate::engine::life::AnyRule;
use crate::engine::life::census::search::Symmetry;
use crate::engine::life::count;
use crate::engine::life::formats::Reading;
use crate::engine::life::hunt::{Collection, Hunt, Specimen};
use crate::engine::text::{capitalized, listed};
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, typed};
use crate::profile::life::{COLLECTION, collection, save_collection};

const USUAL_SOUPS: u64 = 1000;
const MOST_NAMED: usize = 10;

struct Searching {
    collection: Collection,
    hunt: Hunt,
}

pub fn open(rule: &AnyRule, cx: &mut Context) -> Done {
    let collection = collection(&cx.load(vec![COLLECTION.any()]), &cx.profile);
    let hunt = resume(&collection, rule, Symmetry::NONE, cx);
    cx.open(Searching { collection, hunt });
    Ok(())
}

fn resume(collection: &Collection, rule: &AnyRule, symmetry: Symmetry, cx: &mut Context) -> Hunt {
    let side = cx.profile.settings.life.resources(&cx.limits).side;
    Hunt::resume(collection, (rule, symmetry), cx.seeds.seed(), side, &cx.limits)
}

/// As many as can be listened to, and a count of the rest.
fn labels<'a>(specimens: impl Iterator<Item = &'a Specimen>) -> String {
    let mut labels = Vec::from_iter(specimens.map(Specimen::label));
    if labels.len() > MOST_NAMED {
        let others = labels.drain(MOST_NAMED..).count();
        labels.push(format!("{others} more"));
    }
    if labels.is_empty() { "none".into() } else { listed(labels, "and") }
}

impl Searching {
    fn finds(&self) -> Vec<Specimen> {
        self.hunt.record().specimens(&self.hunt.plan().rule)
    }

    fn search(&mut self, typed: &str, cx: &mut Context) -> Done {
        let soups = if typed.is_empty() { USUAL_SOUPS } else { count::parse(typed)?.try_into().unwrap_or(u64::MAX) };
        let (control, known, start) = (cx.begin_work(), self.finds(), cx.host.uptime());
        let (goal, limits) = (self.hunt.record().soups.saturating_add(soups), cx.limits.life);
        while self.hunt.record().soups < goal && !control.is_cancelled() {
            let began = cx.host.uptime();
            if limits.search_time.is_some_and(|longest| began - start >= longest) {
                cx.say("A hosted search rests after a while.");
                break;
            }
            let batched = self.hunt.batch().run(&control)?;
            let rest = self.hunt.add(batched, cx.host.uptime() - began);
            self.collection.keep(self.hunt.record());
            save_collection(self.collection.clone(), &mut cx.profile);
            cx.store();
            if limits.rest_factor > 0 {
                cx.host.rest(rest);
            }
        }
        let finds = self.finds();
        let new = finds.iter().filter(|find| known.iter().all(|old| old.apgcode != find.apgcode));
        cx.say(format!("{}. New, the rarest first: {}.", self.hunt.record().summary(), labels(new)));
        Ok(())
    }

    fn tell_finds(&mut self, typed: &str, cx: &mut Context) -> Done {
        let finds = self.finds();
        let first = typed::index(if typed.is_empty() { "1" } else { typed }, finds.len(), "find")?;
        for (find, number) in finds.iter().zip(1..).skip(first).take(MOST_NAMED) {
            cx.say_all(
                find.sighting
                    .as_ref()
                    .map(|seen| format!("{number}, {}. {}.", capitalized(&find.label()), seen.tally())),
            );
        }
        let next = first + MOST_NAMED + 1;
        cx.say_all((next <= finds.len()).then(|| format!("Type finds {next} for more.")));
        Ok(())
    }

    fn open_soup(&mut self, typed: &str, cx: &mut Context) -> Done {
        let mut finds = self.finds();
        let sighting = finds.swap_remove(typed::index(typed, finds.len(), "find")?).sighting;
        let pattern = sighting.ok_or("its soup is not known")?.soup.pattern(self.hunt.plan().rule.clone());
        cx.close();
        plane::open(Some(Reading { pattern, warnings: Vec::new() }), None, cx)
    }
}

impl Place for Searching {
    fn remind(&mut self, cx: &mut Context) {
        let plan = self.hunt.plan();
        let symmetry =
            if plan.symmetry == Symmetry::NONE { String::new() } else { format!(", with symmetry {}", plan.symmetry) };
        cx.say(format!("The soup search, under {}{symmetry}. {}.", plan.rule, self.hunt.record().summary()));
        cx.say("Type search, finds or collection.");
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new(
                "search, or search N",
                "at least a thousand more soups, or that many. Control C stops it",
                Self::search,
            ),
            Command::new(
                "finds, or finds N",
                "what they have left, the rarest first, or from that number on",
                Self::tell_finds,
            ),
            Command::new("open N", "the soup that left that find, on the open plane", Self::open_soup),
            Command::new(
                "collection",
                "how many of the named objects you have, and the next to look for",
                |it, _, cx| {
                    let album = it.collection.album();
                    let missing = || album.iter().filter(|specimen| specimen.sighting.is_none());
                    let found = album.len() - missing().count();
                    cx.say(format!("You have {found} of {}. Still to find: {}.", album.len(), labels(missing())));
                    Ok(())
                },
            ),
            Command::new("symmetry NAME", "search soups of that symmetry. C1 is none", |it, name, cx| {
                it.hunt = resume(&it.collection, &it.hunt.plan().rule, name.parse()?, cx);
                it.remind(cx);
                Ok(())
            }),
        ]
    }
}
