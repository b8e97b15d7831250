//! One pass of an open loop. A message's latency counts from when it was due.

use std::sync::{Arc, OnceLock};
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::{Answer, Job, Latencies};

// The values of the JVM's schedule.
const LATE: Duration = Duration::from_millis(1);
const GRACE: Duration = Duration::from_secs(1);

pub struct Schedule {
    size: u64,
    rate: u64,
    start: OnceLock<Instant>,
    latencies: Latencies,
    lag: Latencies,
    ending: OnceLock<Ending>,
}

struct Ending {
    at: Instant,
    sent: u64,
    late: u64,
}

impl Schedule {
    /// Reads the `rate` parameter.
    pub fn new(job: &mut Job) -> Arc<Self> {
        let schedule = Arc::new(Self {
            size: job.size,
            rate: job.count("rate", 10_000, 1) as u64,
            start: OnceLock::new(),
            latencies: job.latencies.clone(),
            lag: Latencies::default(),
            ending: OnceLock::new(),
        });
        let seen = schedule.clone();
        job.after_pass(move |job| seen.report(job));
        schedule
    }

    /// Sends each message when it is due, from this OS thread. Returns those that it gave up on.
    pub fn generate(&self, mut send: impl FnMut(u64)) -> Answer {
        let deadline = self.due_at(self.size) + GRACE;
        let (mut sent, mut late) = (0, 0);
        while sent < self.size {
            let due = self.due_at(sent);
            let now = sleep_until(due);
            if now > deadline {
                break;
            }
            send(sent);
            self.lag.record(now - due);
            late += u64::from(now - due > LATE);
            sent += 1;
        }
        let at = Instant::now();
        self.ending.get_or_init(|| Ending { at, sent, late });
        (sent..self.size).map(Answer::one).sum()
    }

    /// The receiver calls this for each message, and adds up what it returns.
    pub fn received(&self, index: u64) -> Answer {
        self.latencies.record(self.due_at(index).elapsed());
        Answer::one(index)
    }

    /// The first call, which is the generator's, starts the schedule.
    fn due_at(&self, index: u64) -> Instant {
        let start = *self.start.get_or_init(Instant::now);
        start + Duration::from_nanos(index * 1_000_000_000 / self.rate)
    }

    fn report(&self, job: &mut Job) {
        let ending = self.ending.get().expect("the pass calls generate");
        // Left out, the unsent messages would make an overloaded run look better.
        for index in ending.sent..self.size {
            self.latencies.record(ending.at - self.due_at(index));
        }
        job.metric("lag_p99_ns", self.lag.p99() as f64);
        job.metric("late", ending.late as f64);
        job.metric("unsent", (self.size - ending.sent) as f64);
    }
}

/// Sleeps this OS thread, and returns when it woke.
pub fn sleep_until(due: Instant) -> Instant {
    let now = Instant::now();
    if now >= due {
        return now;
    }
    sleep(due - now);
    Instant::now()
}
