//! The memory of a parked task, with its join handle.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use harness::{Answer, Job, Pass, Scale, Stop};
use tokio::sync::Notify;

use crate::tasks::{join, on_workers};

#[derive(Default)]
struct Gate {
    expected: u64,
    parked: AtomicU64,
    all_parked: Notify,
    opened: Notify,
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let depth = job.count("depth", 0, 0);
    Ok(on_workers(
        job,
        park_and_release(job.size, depth, job.scale.clone()),
    ))
}

async fn park_and_release(count: u64, depth: usize, scale: Scale) -> Answer {
    let gate = Arc::new(Gate {
        expected: count,
        ..Gate::default()
    });
    let tasks = (0..count)
        .map(|_| match depth {
            0 => tokio::spawn(wait_at(gate.clone())),
            _ => tokio::spawn(descend(gate.clone(), depth)),
        })
        .collect();
    gate.all_parked.notified().await;
    scale.all_parked();
    let parked = gate.parked.load(SeqCst);
    gate.opened.notify_waiters();
    Answer {
        ops: parked,
        checksum: join(tasks).await.checksum,
    }
}

/// Waits inside so many boxed futures. The wait has a box of its own, or each would have its size.
fn descend(gate: Arc<Gate>, frames: usize) -> Pin<Box<dyn Future<Output = Answer> + Send>> {
    match frames {
        0 => Box::pin(wait_at(gate)),
        _ => Box::pin(async move { descend(gate, frames - 1).await + Answer::one(1) }),
    }
}

async fn wait_at(gate: Arc<Gate>) -> Answer {
    let mut opened = pin!(gate.opened.notified());
    // The task joins the gate's list of waiters before it is counted.
    opened.as_mut().enable();
    if gate.parked.fetch_add(1, SeqCst) + 1 == gate.expected {
        gate.all_parked.notify_one();
    }
    opened.await;
    Answer::one(1)
}
