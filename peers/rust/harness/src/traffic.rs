//! The messages of one pass: senders get each from here, and receivers hand each back.
//!
//! At the defaults, that costs a branch that is never taken. Behind it are the `work` parameter and
//! `--verify`, which traces what the very same loops deliver, and holds the receivers back to find
//! the real capacity.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::{Answer, Capacity, Job, Message, Share, mix, split};

// The values of lib/harness/Traffic.java.
const PATIENCE: Duration = Duration::from_secs(3);
const STILLNESS: Duration = Duration::from_millis(100);

pub struct Traffic {
    shares: Vec<Share>,
    work: usize,
    trace: Option<Arc<Trace>>,
}

struct Trace {
    size: u64,
    senders: u64,
    made_when_full: u64,
    deadline: Instant,
    made: AtomicU64,
    buffered: OnceLock<u64>,
    received: Mutex<Vec<Vec<u64>>>,
}

impl Traffic {
    /// Traffic through so many `channels`, each of this `capacity`.
    pub fn new(job: &mut Job, senders: usize, channels: usize, capacity: Capacity) -> Self {
        let shares = split(job.size, senders);
        let work = job.count("work", 0, 0);
        if !job.request.verify {
            return Self {
                shares,
                work,
                trace: None,
            };
        }
        let trace = Arc::new(Trace {
            size: job.size,
            senders: senders as u64,
            made_when_full: match capacity {
                Capacity::Slots(slots) => job.size.min((channels * slots + senders) as u64),
                Capacity::Unbounded => job.size,
            },
            deadline: Instant::now() + PATIENCE,
            made: AtomicU64::new(0),
            buffered: OnceLock::new(),
            received: Mutex::default(),
        });
        let seen = trace.clone();
        job.trace =
            Box::new(move || json!({"received": seen.received, "buffered": seen.buffered.get()}));
        Self {
            shares,
            work,
            trace: Some(trace),
        }
    }

    /// Each sender's messages.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.shares.iter().map(|share| Source {
            share: share.clone(),
            plain: self.plain(),
            work: self.work,
            trace: self.trace.clone(),
        })
    }

    fn plain(&self) -> bool {
        self.work == 0 && self.trace.is_none()
    }

    pub fn receiver(&self) -> Receiver {
        Receiver {
            plain: self.plain(),
            work: self.work,
            trace: self.trace.clone(),
            ..Receiver::default()
        }
    }
}

/// One sender's messages. Take each just before sending it.
pub struct Source {
    share: Share,
    plain: bool,
    work: usize,
    trace: Option<Arc<Trace>>,
}

impl Iterator for Source {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let index = self.share.next()?;
        Some(if self.plain {
            index
        } else {
            self.compose(index)
        })
    }
}

impl Source {
    #[cold]
    fn compose(&self, index: u64) -> u64 {
        if let Some(trace) = &self.trace {
            trace.made.fetch_add(1, SeqCst);
        }
        mix(index, self.work) & (u64::MAX >> 1)
    }
}

/// Counts and sums one receiver's messages.
#[derive(Default)]
pub struct Receiver {
    answer: Answer,
    plain: bool,
    work: usize,
    trace: Option<Arc<Trace>>,
    made_before: Option<u64>,
    seen: Vec<u64>,
}

impl Receiver {
    /// How long to sleep before asking again, or nothing once the receiver may touch its channel.
    /// The caller sleeps, because a blocked Tokio worker could strand a sender in its LIFO slot.
    pub fn stall(&mut self) -> Option<Duration> {
        let trace = self
            .trace
            .as_ref()
            .filter(|trace| trace.buffered.get().is_none())?;
        let made = trace.made.load(SeqCst);
        let still = self.made_before.replace(made) == Some(made);
        if !still || (made < trace.made_when_full && Instant::now() < trace.deadline) {
            return Some(STILLNESS);
        }
        // A blocked sender has one message in hand.
        let in_hand = if made == trace.size { 0 } else { trace.senders };
        trace.buffered.get_or_init(|| made.saturating_sub(in_hand));
        None
    }

    #[inline]
    pub fn read(&mut self, message: impl Message) {
        let word = message.open();
        let value = if self.plain { word } else { self.digest(word) };
        self.answer += Answer::one(value);
    }

    #[cold]
    fn digest(&mut self, word: u64) -> u64 {
        if self.trace.is_some() {
            self.seen.push(word);
        }
        mix(word, self.work)
    }

    pub fn finish(self) -> Answer {
        if let Some(trace) = self.trace {
            trace.received.lock().unwrap().push(self.seen);
        }
        self.answer
    }
}
