//! A task for each wait. The blocking sleep is the classic mistake: it holds up a whole worker.

use std::sync::Arc;

use families::fanout::Sleepers;
use harness::{Answer, Job, Pass, Stop};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::tasks::on_workers;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (count, sleepers) = (job.size, Sleepers::new(job));
    let (tx, mut rx) = unbounded_channel();
    Ok(on_workers(job, async move {
        for index in 0..count {
            sleepers.starting(index);
            tokio::spawn(wait(index, sleepers.clone(), tx.clone()));
        }
        let mut total = Answer::default();
        for _ in 0..count {
            total += Answer::one(rx.recv().await.expect("a sender is left"));
        }
        total
    }))
}

async fn wait(index: u64, sleepers: Arc<Sleepers>, tx: UnboundedSender<u64>) {
    sleepers.running();
    if sleepers.blocking {
        std::thread::sleep(sleepers.sleep);
    } else {
        tokio::time::sleep(sleepers.sleep).await;
    }
    tx.send(sleepers.woke(index)).expect("the parent listens");
}
