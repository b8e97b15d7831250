//! Sleeping tasks that are aborted. An aborted task is not polled again: it is dropped.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use harness::{Answer, Job, Pass, Stop};
use tokio::sync::Notify;

use crate::tasks::on_workers;

#[derive(Default)]
struct Sleepers {
    marks: Vec<AtomicBool>,
    waiting: AtomicUsize,
    all_wait: Notify,
    took: OnceLock<Duration>,
}

/// Marks its task when that is dropped.
struct Mark(Arc<Sleepers>, usize);

impl Drop for Mark {
    fn drop(&mut self) {
        self.0.marks[self.1].store(true, Relaxed);
    }
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let sleepers = Arc::new(Sleepers {
        marks: (0..job.size).map(|_| AtomicBool::default()).collect(),
        ..Sleepers::default()
    });
    let ended = sleepers.clone();
    job.after_pass(move |job| {
        let took = ended.took.get().expect("the pass has ended").as_nanos();
        job.metric("ns_per_cancel", took as f64 / ended.marks.len() as f64);
    });
    Ok(on_workers(job, start_and_abort(sleepers)))
}

async fn start_and_abort(sleepers: Arc<Sleepers>) -> Answer {
    let tasks: Vec<_> = (0..sleepers.marks.len())
        .map(|index| tokio::spawn(sleep(Mark(sleepers.clone(), index))))
        .collect();
    sleepers.all_wait.notified().await;
    let since = Instant::now();
    tasks.iter().for_each(|task| task.abort());
    for task in tasks {
        task.await.expect_err("it was aborted");
    }
    sleepers.took.get_or_init(|| since.elapsed());
    (0..)
        .zip(&sleepers.marks)
        .filter(|(_, mark)| mark.load(Relaxed))
        .map(|(index, _)| Answer::one(index))
        .sum()
}

async fn sleep(mark: Mark) {
    if mark.0.waiting.fetch_add(1, Relaxed) + 1 == mark.0.marks.len() {
        mark.0.all_wait.notify_one();
    }
    tokio::time::sleep(Duration::from_secs(3600)).await;
}
