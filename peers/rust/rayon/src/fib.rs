//! A `join` for every fork. It offers its second closure to thieves, and runs the first itself.

use families::trees::{NODE, cutoff, fib_alone};
use harness::{Answer, Job, Pass, Stop};

use crate::on_workers;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (k, cutoff) = (job.size, cutoff(job));
    Ok(on_workers(job, move || fib(k, cutoff)))
}

fn fib(k: u64, cutoff: u64) -> Answer {
    if k <= cutoff {
        return fib_alone(k);
    }
    let (inline, forked) = rayon::join(move || fib(k - 2, cutoff), move || fib(k - 1, cutoff));
    NODE + inline + forked
}
