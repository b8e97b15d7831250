//! A task for every fork. Tokio is not made for this: its queues are first in, first out, so much
//! of the tree is alive at once.

use families::trees::{NODE, cutoff, fib_alone};
use harness::{Answer, Job, Pass, Stop};
use tokio::task::JoinHandle;

use crate::tasks::on_workers;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let root = fib(job.size, cutoff(job));
    Ok(on_workers(job, root))
}

async fn fib(k: u64, cutoff: u64) -> Answer {
    if k <= cutoff {
        return fib_alone(k);
    }
    let forked = fork(k - 1, cutoff);
    // A recursive call needs a box, which a child that cannot wait is spared.
    let inline = if k - 2 <= cutoff {
        fib_alone(k - 2)
    } else {
        Box::pin(fib(k - 2, cutoff)).await
    };
    NODE + inline + forked.await.unwrap()
}

/// Inside `fib` itself, the compiler could not tell that its future is `Send`.
fn fork(k: u64, cutoff: u64) -> JoinHandle<Answer> {
    tokio::spawn(fib(k, cutoff))
}
