//! The main thread, which is no worker, sends to a task on a fixed schedule.

use harness::{Answer, Job, Pass, Stop};
use tokio::sync::mpsc;

use crate::openloop_schedule::Schedule;
use crate::tasks::runtime;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (runtime, schedule) = (runtime(job), Schedule::new(job));
    let (tx, mut rx) = mpsc::channel(1024);
    let receiving = schedule.clone();
    Ok(Box::new(move || {
        let receiver = runtime.spawn(async move {
            let mut total = Answer::default();
            while let Some(index) = rx.recv().await {
                total += receiving.received(index);
            }
            total
        });
        let unsent = schedule.generate(|index| tx.blocking_send(index).expect("the task listens"));
        drop(tx);
        unsent + runtime.block_on(receiver).unwrap()
    }))
}
