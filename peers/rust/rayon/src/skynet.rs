//! A 10-way tree of tasks.

use families::trees::{BRANCHES, NODE, cutoff, leaves, skynet_alone};
use harness::{Answer, Job, Pass, Stop};

use crate::{fork_join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (leaves, cutoff) = (leaves(job), cutoff(job));
    Ok(on_workers(job, move || skynet(0, leaves, cutoff)))
}

fn skynet(first: u64, leaves: u64, cutoff: u64) -> Answer {
    if leaves <= cutoff {
        return skynet_alone(first, leaves);
    }
    let each = leaves / BRANCHES;
    let child = |index| skynet(first + index as u64 * each, each, cutoff);
    NODE + fork_join(0..BRANCHES as usize, &child)
}
