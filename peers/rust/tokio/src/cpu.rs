//! A task for each chunk of pure computation. A server would move it off the runtime to keep its
//! other tasks responsive. Here there are none, and the workers are the CPUs that were asked for.

use families::cpu::{self, compute};
use harness::{Job, Pass, Stop};

use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let chunks = cpu::chunks(job.size);
    Ok(on_workers(job, async {
        let tasks = chunks
            .into_iter()
            .map(|chunk| tokio::spawn(async { compute(chunk) }));
        join(tasks.collect()).await
    }))
}
