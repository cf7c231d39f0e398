//! `pegboard life list`.

use serde_json::json;

use crate::cli::Answer;
use crate::cli::output::Format;
use crate::engine::life::library::{self, Entry};

/// List the built-in patterns
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard life list
  pegboard life list --json")]
pub struct Arguments {
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Answer> {
    let mut entries: Vec<&Entry> = library::entries().collect();
    entries.sort_by_key(|entry| entry.claim.kind());
    let described = entries.iter().map(|entry| {
        let (kind, fact) = (entry.claim.kind().name().replace(' ', "-"), entry.claim.fact());
        json!({ "name": entry.slug(), "title": entry.title(), "kind": kind, "fact": fact, "about": entry.about })
    });
    arguments.format.print(&json!({ "patterns": described.collect::<Vec<_>>() }), |out| {
        for kind in entries.chunk_by(|a, b| a.claim.kind() == b.claim.kind()) {
            writeln!(out, "{}", kind[0].claim.kind().plural())?;
            kind.iter().try_for_each(|entry| writeln!(out, "  {:<24}{}", entry.slug(), entry.about))?;
            writeln!(out)?;
        }
        writeln!(out, "Open one with: pegboard life NAME")
    })?;
    Ok(Answer::Yes)
}
