//! Threads contend for the standard mutex: Crossbeam has none of its own.

use std::sync::{Arc, Mutex};
use std::thread;

use families::mutex::toil;
use harness::{Answer, Counter, Job, Pass, Share, Stop, split};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let shares = split(job.size, job.count("workers", 8, 1));
    let steps = job.count("work", 0, 0);
    let lock = Arc::new(Mutex::new(Counter::new(job)));
    Ok(Box::new(move || {
        let workers = shares.into_iter().map(|share| {
            let lock = lock.clone();
            thread::spawn(move || work(&lock, share, steps))
        });
        let cycles = join(workers.collect());
        cycles + lock.lock().unwrap().answer()
    }))
}

fn work(lock: &Mutex<Counter>, share: Share, steps: usize) -> Answer {
    let mut cycles = Answer::default();
    for index in share {
        cycles += Answer::one(toil(index, steps));
        lock.lock().unwrap().increment(steps);
    }
    cycles
}
