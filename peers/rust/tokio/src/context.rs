//! A task-local. No child inherits one, so the parent reads its own and binds it for each.

use std::hint::black_box;

use harness::{Answer, Job, Pass, Stop};

use crate::tasks::{join, on_workers};

tokio::task_local! {
    static REQUEST: u64;
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (children, reads) = (job.size, job.count("reads", 1, 1));
    let parent = async move {
        let tasks = (0..children).map(|_| tokio::spawn(REQUEST.scope(REQUEST.get(), read(reads))));
        join(tasks.collect()).await
    };
    Ok(on_workers(job, REQUEST.scope(children, parent)))
}

async fn read(times: usize) -> Answer {
    let mut total = Answer::default();
    for _ in 0..times {
        total += Answer::one(REQUEST.get());
        // Without this, the compiler would read once for the whole loop.
        black_box(());
    }
    total
}
