//! The cost of starting and joining a task.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use harness::{Answer, Job, Pass, Stop};
use tokio::sync::Notify;

use crate::tasks::{join, on_workers};

/// In the slot of a task that has not run.
const MISSING: u64 = u64::MAX;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    Ok(if job.tweak("no-handles") {
        on_workers(job, without_handles(job.size))
    } else {
        on_workers(job, with_handles(job.size))
    })
}

async fn with_handles(count: u64) -> Answer {
    let tasks = (0..count).map(|index| tokio::spawn(async move { Answer::one(index) }));
    join(tasks.collect()).await
}

struct Results {
    slots: Vec<AtomicU64>,
    running: AtomicU64,
    all_done: Notify,
}

/// As in Go: each task leaves its result in a slice, and the last one wakes the parent.
async fn without_handles(count: u64) -> Answer {
    let results = Arc::new(Results {
        slots: (0..count).map(|_| AtomicU64::new(MISSING)).collect(),
        running: AtomicU64::new(count),
        all_done: Notify::new(),
    });
    for index in 0..count {
        let results = results.clone();
        tokio::spawn(async move {
            results.slots[index as usize].store(index, Relaxed);
            if results.running.fetch_sub(1, AcqRel) == 1 {
                results.all_done.notify_one();
            }
        });
    }
    results.all_done.notified().await;
    let values = results.slots.iter().map(|slot| slot.load(Relaxed));
    values
        .filter(|&value| value != MISSING)
        .map(Answer::one)
        .sum()
}
