//! The cost of starting and joining a task.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use families::spawn::Shape;
use harness::{Answer, Job, Pass, Share, Stop};
use tokio::sync::{Notify, oneshot};

use crate::tasks::{join, on_workers, runtime};

/// In the slot of a task that has not run.
const MISSING: u64 = u64::MAX;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (count, runtime) = (job.size, runtime(job));
    // A chain has no use for handles either way.
    let no_handles = job.tweak("no-handles");
    Ok(match Shape::of(job) {
        Shape::Fan if no_handles => on_workers(job, without_handles(count)),
        Shape::Fan => on_workers(job, with_handles(count)),
        // `block_on` runs the parent on this thread, which is no worker.
        Shape::Remote if no_handles => Box::new(move || runtime.block_on(without_handles(count))),
        Shape::Remote => Box::new(move || runtime.block_on(with_handles(count))),
        Shape::Chain => {
            let (end, total) = oneshot::channel();
            Box::new(move || {
                let _inside = runtime.enter();
                start_link(0..count, Answer::default(), end);
                total.blocking_recv().expect("the last task answers")
            })
        }
    })
}

fn start_link(left: Share, earlier: Answer, end: oneshot::Sender<Answer>) {
    tokio::spawn(async move {
        let (total, rest) = (earlier + Answer::one(left.start), left.start + 1..left.end);
        if rest.is_empty() {
            end.send(total).expect("the pass waits");
        } else {
            start_link(rest, total, end);
        }
    });
}

async fn with_handles(count: u64) -> Answer {
    let tasks = (0..count).map(|index| tokio::spawn(async move { Answer::one(index) }));
    join(tasks.collect()).await
}

static RUNNING: AtomicU64 = AtomicU64::new(0);
static ALL_DONE: Notify = Notify::const_new();

/// As in Go: each task leaves its result in a slice, and the last one wakes the parent. A task
/// borrows its slot, since an `Arc` would cost it two more atomic operations on one shared line.
async fn without_handles(count: u64) -> Answer {
    let slots: Vec<_> = (0..count).map(|_| AtomicU64::new(MISSING)).collect();
    RUNNING.store(count, Relaxed);
    for (index, slot) in (0..).zip(&slots) {
        // SAFETY: a pass is never cancelled, and keeps the slots until every task has used its own.
        let slot: &'static AtomicU64 = unsafe { &*std::ptr::from_ref(slot) };
        tokio::spawn(async move {
            slot.store(index, Relaxed);
            if RUNNING.fetch_sub(1, AcqRel) == 1 {
                ALL_DONE.notify_one();
            }
        });
    }
    ALL_DONE.notified().await;
    let values = slots.iter().map(|slot| slot.load(Relaxed));
    values
        .filter(|&value| value != MISSING)
        .map(Answer::one)
        .sum()
}
