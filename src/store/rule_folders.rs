//! The folders in which a rule table is looked for.

use std::fs;
use std::path::{Path, PathBuf};

use super::Paths;
use super::stored_file::plainly;
use crate::engine::life::Budget;
use crate::engine::life::formats::{self, TableFinder};
use crate::engine::life::rule::{RuleTable, TableName};
use crate::engine::text::{self, listed};

/// Where Golly's packages and its own downloads put its rules, and where it keeps a player's, under the home folder.
const GOLLY_FOLDERS: [&str; 3] =
    ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];
const GOLLY_HOME_FOLDERS: [&str; 3] =
    [".golly/Rules", "Library/Application Support/Golly/Rules", "AppData/Roaming/Golly/Rules"];

/// In the order of the search.
#[derive(Clone, Default)]
pub struct RuleFolders(Vec<PathBuf>);

impl RuleFolders {
    /// `named` are those that the player gave.
    pub fn new(named: &[PathBuf], paths: &Paths) -> Self {
        let in_home = dirs::home_dir().into_iter().flat_map(|home| GOLLY_HOME_FOLDERS.map(|folder| home.join(folder)));
        let of_golly = in_home.chain(GOLLY_FOLDERS.map(PathBuf::from)).filter(|folder| folder.is_dir());
        Self(named.iter().cloned().chain([paths.data.join("rules")]).chain(of_golly).collect())
    }

    /// The same, after the folder of a pattern's file.
    pub fn beside(&self, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Self([folder.to_owned()].into_iter().chain(self.0.iter().cloned()).collect())
    }
}

impl TableFinder for RuleFolders {
    fn find(&self, name: &TableName, budget: Budget) -> Result<RuleTable, String> {
        let file_name = name.file_name();
        let Some(path) = self.0.iter().find_map(|folder| file_in(folder, &file_name)) else {
            let folders = listed(self.0.iter().map(|folder| folder.display()), "or");
            return Err(format!(
                "the rule \"{name}\" is not known: there is no {file_name} after the pattern, or in {folders}"
            ));
        };
        read(&path, budget).map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

/// A rule's name is often typed in another case than its file has.
fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let in_any_case = || {
        let alike = fs::read_dir(folder).ok()?.flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
        alike.map(|entry| entry.path()).filter(|path| path.is_file()).min()
    };
    Some(folder.join(name)).filter(|path| path.is_file()).or_else(in_any_case)
}

fn read(path: &Path, budget: Budget) -> Result<RuleTable, String> {
    let length = fs::metadata(path).map_err(|error| plainly(&error))?.len();
    formats::check_length(usize::try_from(length).unwrap_or(usize::MAX), budget).map_err(|error| error.to_string())?;
    let bytes = fs::read(path).map_err(|error| plainly(&error))?;
    RuleTable::read(&text::decode(&bytes), 1, budget).map_err(|error| error.to_string())
}
