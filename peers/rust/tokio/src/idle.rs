//! The memory of a parked task, with its join handle.

use std::pin::pin;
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
    Ok(on_workers(
        job,
        park_and_release(job.size, job.scale.clone()),
    ))
}

async fn park_and_release(count: u64, scale: Scale) -> Answer {
    let gate = Arc::new(Gate {
        expected: count,
        ..Gate::default()
    });
    let tasks = (0..count)
        .map(|_| tokio::spawn(wait_at(gate.clone())))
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
