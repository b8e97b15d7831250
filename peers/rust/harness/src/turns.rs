//! Warms up, then times a turn of whole passes each time the runner asks for one.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use crate::Stop::{self, BrokenTurns};
use crate::timing::Run;

/// The most digits of a turn's microseconds. Many more would overflow a clock.
const TURN_DIGITS: usize = 15;

impl Run {
    pub fn taking_turns(&mut self, folder: &Path) -> Result<(), Stop> {
        let mut runner = Turns::open(folder)?;
        self.warm_up()?;
        let mut times = Vec::new();
        self.start_timing();
        let mut line = runner.exchange("ready\n")?;
        while line != "end" || times.is_empty() {
            times.extend(self.passes_until((self.now)() + turn_length(&line)?)?);
            line = runner.exchange("done\n")?;
        }
        self.timed(&times)
    }
}

fn turn_length(line: &str) -> Result<Duration, Stop> {
    let digits = line.len() <= TURN_DIGITS && line.bytes().all(|byte| byte.is_ascii_digit());
    match line.parse() {
        Ok(micros) if digits => Ok(Duration::from_micros(micros)),
        _ => Err(BrokenTurns(format!(
            "expected a turn's microseconds, not '{line}'"
        ))),
    }
}

struct Turns {
    go: BufReader<File>,
    done: File,
}

impl Turns {
    fn open(folder: &Path) -> Result<Self, Stop> {
        let open = |name, write: bool| {
            let path = folder.join(name);
            let pipe = File::options().read(!write).write(write).open(&path);
            pipe.map_err(|error| BrokenTurns(format!("{}: {error}", path.display())))
        };
        Ok(Self {
            go: BufReader::new(open("go", false)?),
            done: open("done", true)?,
        })
    }

    /// Writes one line, and waits for the runner's next. Both calls go on after a signal.
    fn exchange(&mut self, word: &str) -> Result<String, Stop> {
        let mut line = String::new();
        self.done
            .write_all(word.as_bytes())
            .map_err(|error| BrokenTurns(format!("the pipe 'done': {error}")))?;
        self.go
            .read_line(&mut line)
            .map_err(|error| BrokenTurns(format!("the pipe 'go': {error}")))?;
        match line.pop() {
            Some('\n') => Ok(line),
            _ => Err(BrokenTurns("the pipe 'go' was closed before 'end'".into())),
        }
    }
}
