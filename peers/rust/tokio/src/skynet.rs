//! A 10-way tree of tasks. As in `fib`, much of it is alive at once.

use families::trees::{BRANCHES, NODE, cutoff, leaves, skynet_alone};
use harness::{Answer, Job, Pass, Stop};
use tokio::task::JoinHandle;

use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let root = skynet(0, leaves(job), cutoff(job));
    Ok(on_workers(job, root))
}

async fn skynet(first: u64, leaves: u64, cutoff: u64) -> Answer {
    if leaves <= cutoff {
        return skynet_alone(first, leaves);
    }
    let each = leaves / BRANCHES;
    let forked = (0..BRANCHES - 1)
        .map(|child| fork(first + child * each, each, cutoff))
        .collect();
    let inline = Box::pin(skynet(first + leaves - each, each, cutoff)).await;
    NODE + inline + join(forked).await
}

/// Inside `skynet` itself, the compiler could not tell that its future is `Send`.
fn fork(first: u64, leaves: u64, cutoff: u64) -> JoinHandle<Answer> {
    tokio::spawn(skynet(first, leaves, cutoff))
}
