//! The tasks of one fan-out pass: how long they wait, how late they wake, and how many overlap.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use harness::Job;

pub struct Sleepers {
    pub sleep: Duration,
    /// Whether the wait is to block the thread, in a model that has another way to wait.
    pub blocking: bool,
    origin: Instant,
    started_at: Vec<AtomicU64>,
    woke_at: Vec<AtomicU64>,
    alive: AtomicU64,
    most_alive: AtomicU64,
}

impl Sleepers {
    /// Reads the `sleep` and `blocking` parameters.
    pub fn new(job: &mut Job) -> Arc<Self> {
        let times = |count| (0..count).map(|_| AtomicU64::new(0)).collect();
        let sleepers = Arc::new(Self {
            sleep: Duration::from_millis(job.count("sleep", 40, 0) as u64),
            blocking: job.choice("blocking", &[("no", false), ("yes", true)]),
            origin: Instant::now(),
            started_at: times(job.size),
            woke_at: times(job.size),
            alive: AtomicU64::new(0),
            most_alive: AtomicU64::new(0),
        });
        let seen = sleepers.clone();
        job.after_pass(move |job| seen.report(job));
        sleepers
    }

    /// The parent calls this just before it starts a task.
    pub fn starting(&self, index: u64) {
        self.started_at[index as usize].store(self.now(), Relaxed);
    }

    /// A task calls this just before it waits.
    pub fn running(&self) {
        let alive = self.alive.fetch_add(1, Relaxed) + 1;
        if alive > self.most_alive.load(Relaxed) {
            self.most_alive.fetch_max(alive, Relaxed);
        }
    }

    /// A task calls this just after its wait, and sends what it returns.
    pub fn woke(&self, index: u64) -> u64 {
        self.woke_at[index as usize].store(self.now(), Relaxed);
        self.alive.fetch_sub(1, Relaxed);
        index
    }

    fn now(&self) -> u64 {
        self.origin.elapsed().as_nanos() as u64
    }

    fn report(&self, job: &mut Job) {
        for (started, woke) in self.started_at.iter().zip(&self.woke_at) {
            let took = Duration::from_nanos(woke.load(Relaxed) - started.load(Relaxed));
            job.latencies.record(took.saturating_sub(self.sleep));
        }
        job.peak_metric("most_alive", self.most_alive.load(Relaxed) as f64);
    }
}
