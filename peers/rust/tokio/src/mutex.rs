//! Tasks contend for the standard mutex, which Tokio's documentation prefers to its own where no
//! `.await` is inside. A task that waits for it blocks its worker.

use std::ops::DerefMut;
use std::sync::Arc;

use families::mutex::toil;
use harness::{Answer, Counter, Job, Pass, Share, Stop, split};

use crate::tasks::{join, on_workers};

trait Lock: Send + Sync + 'static {
    fn acquire(&self) -> impl DerefMut<Target = Counter>;
}

impl Lock for std::sync::Mutex<Counter> {
    fn acquire(&self) -> impl DerefMut<Target = Counter> {
        self.lock().unwrap()
    }
}

impl Lock for parking_lot::Mutex<Counter> {
    fn acquire(&self) -> impl DerefMut<Target = Counter> {
        self.lock()
    }
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let shares = split(job.size, job.count("workers", 8, 1));
    let steps = job.count("work", 0, 0);
    let counter = Counter::new(job);
    Ok(if job.tweak("parking-lot") {
        on_workers(
            job,
            contend(Arc::new(parking_lot::Mutex::new(counter)), shares, steps),
        )
    } else {
        on_workers(
            job,
            contend(Arc::new(std::sync::Mutex::new(counter)), shares, steps),
        )
    })
}

async fn contend(lock: Arc<impl Lock>, shares: Vec<Share>, steps: usize) -> Answer {
    let workers = shares
        .into_iter()
        .map(|share| tokio::spawn(work(lock.clone(), share, steps)));
    let cycles = join(workers.collect()).await;
    cycles + lock.acquire().answer()
}

async fn work(lock: Arc<impl Lock>, share: Share, steps: usize) -> Answer {
    let mut cycles = Answer::default();
    for index in share {
        cycles += Answer::one(toil(index, steps));
        lock.acquire().increment(steps);
    }
    cycles
}
