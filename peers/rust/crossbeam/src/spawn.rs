//! The cost of starting and joining an OS thread: Crossbeam has no lighter task.

use std::thread;

use harness::{Answer, Job, Pass, Stop};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let count = job.size;
    Ok(Box::new(move || {
        let threads = (0..count).map(|index| thread::spawn(move || Answer::one(index)));
        join(threads.collect())
    }))
}
