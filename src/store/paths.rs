use std::env;
use std::path::PathBuf;

/// The folders that hold the player's files. They need not exist yet.
#[derive(Clone)]
pub struct Paths {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Paths {
    pub const CONFIG_FILE: &str = "config.toml";

    /// `PEGBOARD_HOME`, or else the system's usual places, or else a folder in the present one.
    pub fn from_environment() -> Self {
        let ours = |usual: Option<PathBuf>| usual.map_or_else(|| ".pegboard".into(), |folder| folder.join("pegboard"));
        match env::var_os("PEGBOARD_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Self::within(home.into()),
            None => Self { config: ours(dirs::config_dir()), data: ours(dirs::data_dir()) },
        }
    }

    pub fn within(home: PathBuf) -> Self {
        Self { config: home.clone(), data: home }
    }
}
