//! Threads contend for the standard mutex: Crossbeam has none of its own.

use std::sync::{Arc, Mutex};
use std::thread;

use harness::{Answer, Counter, Job, Pass, Share, Stop, split};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let shares = split(job.size, job.count("workers", 8, 1));
    let lock = Arc::new(Mutex::new(Counter::new(job)));
    Ok(Box::new(move || {
        let workers = shares.into_iter().map(|share| {
            let lock = lock.clone();
            thread::spawn(move || work(&lock, share))
        });
        let ops = join(workers.collect()).ops;
        Answer {
            ops,
            checksum: lock.lock().unwrap().value(),
        }
    }))
}

fn work(lock: &Mutex<Counter>, share: Share) -> Answer {
    let mut cycles = Answer::default();
    for _ in share {
        lock.lock().unwrap().increment();
        cycles.ops += 1;
    }
    cycles
}
