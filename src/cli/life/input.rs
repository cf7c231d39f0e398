//! The pattern and the rule that a command is given.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::EngineFlags;
use crate::cli::Options;
use crate::engine::life::formats::{self, ReadOptions, Reading, Scope, TableFinder};
use crate::engine::life::{AnyPattern, AnyRule, Budget, BudgetError, library, source};
use crate::engine::{Control, text};
use crate::store::patterns::{self, PatternFileError};
use crate::store::{Paths, RuleFolders};

pub const PATTERN_HELP: &str =
    "A file, - for standard input, a name from `life list`, an apgcode, soup:SEED, or RLE text";

#[derive(clap::Args)]
pub struct RuleFlags {
    /// Replace the pattern's rule: B36/S23, HighLife, B2-a/S12, 345/2/4, WireWorld, or B3/S23:T64,64 for a torus
    #[arg(long, global = true)]
    rule: Option<String>,
    /// Look for a rule's NAME.rule in this folder too; it may be repeated
    #[arg(long = "rules", global = true, value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// Keep the marks of a History or Super file, as the screen always does
    #[arg(long, global = true)]
    marks: bool,
}

impl RuleFlags {
    pub fn are_given(&self) -> bool {
        self.rule.is_some() || !self.folders.is_empty() || self.marks
    }

    /// The pattern that an argument names, with any warning printed.
    pub fn load(&self, argument: &OsStr, flags: &EngineFlags, options: &Options) -> anyhow::Result<AnyPattern> {
        let memory = flags.reading_memory(options);
        let reading =
            self.read(argument, if self.marks { Scope::EveryState } else { Scope::LiveCells }, memory, options);
        let Reading { pattern, warnings } = reading.map_err(|error| match error.downcast_ref() {
            Some(PatternFileError::Read(cause))
                if matches!(cause.budget_error(), Some(BudgetError::OutOfMemory { .. }))
                    && memory < options.limits().life.memory =>
            {
                anyhow!("{error:#}; --max-memory raises the limit")
            }
            _ => error,
        })?;
        warn(&warnings);
        Ok(pattern)
    }

    /// What the screen opens on: a pattern, or else the rule alone.
    pub fn for_screen(
        &self,
        argument: Option<&OsStr>,
        options: &Options,
    ) -> anyhow::Result<(Option<Reading>, Option<AnyRule>)> {
        let memory = EngineFlags::default().reading_memory(options);
        let Some(argument) = argument else { return Ok((None, self.alone(options)?)) };
        let (reading, path) = (self.read(argument, Scope::EveryState, memory, options)?, Path::new(argument));
        let rule = self.rule.as_ref().map(|_| reading.pattern.rule.clone());
        Ok((Some(if path.is_file() { patterns::named_after(reading, path) } else { reading }), rule))
    }

    /// The rule, where there is no pattern.
    pub fn alone(&self, options: &Options) -> anyhow::Result<Option<AnyRule>> {
        let (control, folders) = (Control::new(), self.rule_folders(None, options)?);
        self.rule(finder(&folders), Budget::new(EngineFlags::default().reading_memory(options), &control))
    }

    /// `None` where no file may be opened.
    fn rule_folders(&self, file: Option<&Path>, options: &Options) -> anyhow::Result<Option<RuleFolders>> {
        if !options.limits().allows_files {
            ensure!(self.folders.is_empty(), "--restricted opens no files, so it takes no --rules");
            return Ok(None);
        }
        if let Some(missing) = self.folders.iter().find(|folder| !folder.is_dir()) {
            return Err(anyhow!("--rules {}: there is no such folder", missing.display()));
        }
        let folders = RuleFolders::new(&self.folders, &Paths::from_environment());
        Ok(Some(file.map_or(folders.clone(), |file| folders.beside(file))))
    }

    fn rule(&self, tables: Option<&dyn TableFinder>, budget: Budget) -> anyhow::Result<Option<AnyRule>> {
        Ok(self.rule.as_deref().map(|written| formats::read_rule(written, tables, budget)).transpose()?)
    }

    fn read(&self, argument: &OsStr, scope: Scope, memory: usize, options: &Options) -> anyhow::Result<Reading> {
        let (path, written, control) = (Path::new(argument), argument.to_string_lossy(), Control::new());
        let is_file = options.limits().allows_files && path.exists() && !path.is_dir();
        let folders = self.rule_folders(is_file.then_some(path), options)?;
        let (tables, budget) = (finder(&folders), Budget::new(memory, &control));
        let how = ReadOptions { rule: self.rule(tables, budget)?, scope, tables, budget };
        if written == "-" {
            ensure!(options.limits().allows_files, "--restricted takes no pattern from standard input");
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "Paste a pattern, then press Enter and Ctrl-D.");
            }
            return patterns::read_from(options.take_standard_input(), 0, how).context("cannot read standard input");
        }
        let from_file = || patterns::read(path, how.clone()).with_context(|| format!("cannot read {}", path.display()));
        if is_file {
            return from_file();
        }
        match source::resolve(&written, how.clone()) {
            Some(reading) => reading.context("cannot read the pattern as it is written"),
            None if !options.limits().allows_files => Err(anyhow!("--restricted opens no files; {}", advice(&written))),
            None if path.is_dir() || written.contains(['/', '.']) => from_file(),
            None => Err(anyhow!("there is no file or library pattern named \"{written}\"; {}", advice(&written))),
        }
    }
}

fn finder(folders: &Option<RuleFolders>) -> Option<&dyn TableFinder> {
    folders.as_ref().map(|folders| folders as _)
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        let _ = writeln!(io::stderr(), "pegboard: warning: {}", text::printable(warning));
    }
}

fn advice(name: &str) -> String {
    let near: Vec<_> = library::entries().filter(|entry| entry.slug().contains(&name.to_lowercase())).collect();
    match near.iter().take(4).map(|entry| entry.slug()).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => "`pegboard life list` shows the library".to_owned(),
        names => format!("the library has {names}"),
    }
}
