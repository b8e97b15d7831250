//! Tasks contend for the standard mutex, which Tokio's documentation prefers to its own where no
//! `.await` is inside. A task that waits for it blocks its worker. The fair lock is Tokio's own.

use std::ops::DerefMut;
use std::sync::Arc;

use families::mutex::{Turns, Worker, wants_fair_lock};
use harness::{Answer, Counter, Job, Pass, Stop};
use tokio::sync::mpsc;

use crate::spin::lock_with_backoff;
use crate::tasks::{join, on_workers};

trait Lock: Send + Sync + 'static {
    fn acquire(&self) -> impl Future<Output = impl DerefMut<Target = Counter>> + Send;
}

impl Lock for std::sync::Mutex<Counter> {
    async fn acquire(&self) -> impl DerefMut<Target = Counter> {
        self.lock().unwrap()
    }
}

impl Lock for parking_lot::Mutex<Counter> {
    async fn acquire(&self) -> impl DerefMut<Target = Counter> {
        self.lock()
    }
}

struct BackingOff(parking_lot::Mutex<Counter>);

impl Lock for BackingOff {
    async fn acquire(&self) -> impl DerefMut<Target = Counter> {
        lock_with_backoff(&self.0)
    }
}

impl Lock for tokio::sync::Mutex<Counter> {
    fn acquire(&self) -> impl Future<Output = impl DerefMut<Target = Counter>> {
        self.lock()
    }
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let counter = Counter::new(job);
    let (parking_lot, backoff) = (job.tweak("parking-lot"), job.tweak("backoff"));
    Ok(match wants_fair_lock(job)? {
        true if parking_lot || backoff => {
            return Err(Stop::Skipped("its tuned lock is not fair".into()));
        }
        true if job.choice("start", &[("free", false), ("queued", true)]) => queued(job, counter),
        true => pass(job, tokio::sync::Mutex::new(counter)),
        false if backoff => pass(job, BackingOff(parking_lot::Mutex::new(counter))),
        false if parking_lot => pass(job, parking_lot::Mutex::new(counter)),
        false => pass(job, std::sync::Mutex::new(counter)),
    })
}

fn pass(job: &mut Job, lock: impl Lock) -> Pass {
    let (workers, lock) = (Turns::workers(job), Arc::new(lock));
    on_workers(job, async move {
        let tasks = workers
            .into_iter()
            .map(|worker| tokio::spawn(work(lock.clone(), worker)));
        let cycles = join(tasks.collect()).await;
        cycles + lock.acquire().await.answer()
    })
}

/// The parent holds the fair lock until every worker is about to ask for it.
fn queued(job: &mut Job, counter: Counter) -> Pass {
    let (workers, lock) = (
        Turns::workers(job),
        Arc::new(tokio::sync::Mutex::new(counter)),
    );
    on_workers(job, async move {
        let held = lock.lock().await;
        let (starting, mut started) = mpsc::channel::<()>(1);
        let start = |worker| {
            let (lock, starting) = (lock.clone(), starting.clone());
            tokio::spawn(async move {
                drop(starting);
                work(lock, worker).await
            })
        };
        let tasks = workers.into_iter().map(start).collect();
        drop(starting);
        started.recv().await;
        drop(held);
        join(tasks).await + lock.lock().await.answer()
    })
}

async fn work(lock: Arc<impl Lock>, mut worker: Worker) -> Answer {
    while worker.next_cycle() {
        worker.increment(&mut *lock.acquire().await);
    }
    worker.finish()
}
