//! The mutex family but for the lock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use harness::{Answer, Counter, Job, Share, Stop, mix, split};

/// Reads the `lock` parameter, whose other values name locks of the JVM.
pub fn wants_fair_lock(job: &mut Job) -> Result<bool, Stop> {
    match job.param("lock") {
        None => Ok(false),
        Some("fair") => Ok(true),
        Some(_) => Err(Stop::Skipped("that lock is the JVM's".into())),
    }
}

/// How the workers divided the early acquisitions, during which none can run out of cycles.
pub struct Turns {
    early: u64,
    most: AtomicU64,
}

impl Turns {
    /// The workers of one pass. The busiest one's share is reported after it.
    pub fn workers(job: &mut Job) -> Vec<Worker> {
        let shares = split(job.size, job.count("workers", 8, 1));
        let steps = job.count("work", 0, 0);
        let turns = Arc::new(Self {
            early: (job.size / shares.len() as u64).max(1),
            most: AtomicU64::new(0),
        });
        let seen = turns.clone();
        job.after_pass(move |job| {
            let share = seen.most.load(Relaxed) as f64 / seen.early as f64;
            job.metric("largest_worker_share", share);
        });
        let worker = |share| Worker {
            share,
            steps,
            early: turns.early,
            early_turns: 0,
            cycles: Answer::default(),
            turns: turns.clone(),
        };
        shares.into_iter().map(worker).collect()
    }
}

pub struct Worker {
    share: Share,
    steps: usize,
    early: u64,
    early_turns: u64,
    cycles: Answer,
    turns: Arc<Turns>,
}

impl Worker {
    /// Does the next cycle's work outside the lock. False when no cycle is left.
    #[inline]
    pub fn next_cycle(&mut self) -> bool {
        let Some(index) = self.share.next() else {
            return false;
        };
        let steps = self.steps;
        self.cycles += Answer::one(if steps == 0 { 0 } else { mix(index, steps) });
        true
    }

    /// Does the cycle's work inside the lock.
    #[inline]
    pub fn increment(&mut self, counter: &mut Counter) {
        self.early_turns += u64::from(counter.increment(self.steps) < self.early);
    }

    pub fn finish(self) -> Answer {
        self.turns.most.fetch_max(self.early_turns, Relaxed);
        self.cycles
    }
}
