//! Threads contend for the standard mutex: Crossbeam has none of its own.

use std::sync::{Arc, Mutex};
use std::thread;

use families::mutex::{Turns, Worker, wants_fair_lock};
use harness::{Answer, Counter, Job, Pass, Stop};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    if wants_fair_lock(job)? {
        let reason = "neither Crossbeam nor the standard library has a fair lock";
        return Err(Stop::Skipped(reason.into()));
    }
    let workers = Turns::workers(job);
    let lock = Arc::new(Mutex::new(Counter::new(job)));
    Ok(Box::new(move || {
        let threads = workers.into_iter().map(|worker| {
            let lock = lock.clone();
            thread::spawn(move || work(&lock, worker))
        });
        let cycles = join(threads.collect());
        cycles + lock.lock().unwrap().answer()
    }))
}

fn work(lock: &Mutex<Counter>, mut worker: Worker) -> Answer {
    while worker.next_cycle() {
        worker.increment(&mut lock.lock().unwrap());
    }
    worker.finish()
}
