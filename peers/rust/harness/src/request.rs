//! The protocol's command line.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::exit;
use std::thread::available_parallelism;
use std::time::Duration;

use lexopt::prelude::*;

const USAGE: &str = "Flags: --family F --size N [--threads T] [--param KEY=VALUE]... \
    [--tweak NAME]... [--warmup N] [--warmup-ms MS] [--warmup-max-ms MS] [--measure-ms MS] \
    [--verify] [--result FILE]";

#[derive(Default)]
pub struct Request {
    pub family: String,
    pub size: u64,
    pub threads: usize,
    pub params: BTreeMap<String, String>,
    pub tweaks: Vec<String>,
    pub warmup_passes: usize,
    pub warmup_least: Duration,
    pub warmup_most: Duration,
    pub measuring: Duration,
    pub verify: bool,
    pub result: Option<PathBuf>,
    /// The folder of the pipes, if it is to take turns.
    pub turns: Option<PathBuf>,
}

impl Request {
    pub fn parse(arguments: impl Iterator<Item: Into<OsString>>) -> Result<Self, lexopt::Error> {
        let turns = env::var_os("HANDOFF_TURNS").filter(|folder| !folder.is_empty());
        let mut request = Self {
            threads: available_parallelism().map_or(1, NonZero::get),
            warmup_passes: 1,
            warmup_least: Duration::from_millis(200),
            warmup_most: Duration::from_secs(1),
            measuring: Duration::from_secs(1),
            turns: turns.map(PathBuf::from),
            ..Self::default()
        };
        let millis = |words: &mut lexopt::Parser| words.value()?.parse().map(Duration::from_millis);
        let mut words = lexopt::Parser::from_args(arguments);
        while let Some(word) = words.next()? {
            match word {
                Long("family") => request.family = words.value()?.string()?,
                Long("size") => request.size = words.value()?.parse()?,
                Long("threads") => request.threads = words.value()?.parse()?,
                Long("param") => request.add_param(&words.value()?.string()?)?,
                Long("tweak") => request.tweaks.push(words.value()?.string()?),
                Long("warmup") => request.warmup_passes = words.value()?.parse()?,
                Long("warmup-ms") => request.warmup_least = millis(&mut words)?,
                Long("warmup-max-ms") => request.warmup_most = millis(&mut words)?,
                Long("measure-ms") => request.measuring = millis(&mut words)?,
                Long("verify") => request.verify = true,
                Long("result") => request.result = Some(words.value()?.into()),
                Long("help") | Short('h') => {
                    println!("{USAGE}");
                    exit(0);
                }
                _ => return Err(format!("{}. {USAGE}", word.unexpected()).into()),
            }
        }
        if request.family.is_empty() || request.size == 0 || request.threads == 0 {
            return Err("give --family and --size; --size and --threads start at 1".into());
        }
        Ok(request)
    }

    fn add_param(&mut self, assignment: &str) -> Result<(), String> {
        let (key, value) = assignment
            .split_once('=')
            .ok_or_else(|| format!("--param needs KEY=VALUE, not '{assignment}'"))?;
        self.params.insert(key.trim().into(), value.trim().into());
        Ok(())
    }

    pub fn refuse_tweaks_beyond(&self, known: &[&str]) {
        if let Some(name) = self
            .tweaks
            .iter()
            .find(|name| !known.contains(&name.as_str()))
        {
            let (family, known) = (&self.family, known.join(", "));
            refuse(format!(
                "unknown tweak '{name}': in this build, {family} has [{known}]"
            ));
        }
    }
}

/// Ends the process over a command line that makes no sense.
pub fn refuse(message: impl Display) -> ! {
    eprintln!("error: {message}");
    exit(2)
}
