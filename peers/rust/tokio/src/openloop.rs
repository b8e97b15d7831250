//! The main thread, which is no worker, sends to a task on a fixed schedule.

use harness::{Answer, Capacity, Job, Pass, Stop};

use crate::ends::{Rx, Taken, Tx};
use crate::kinds::with_channels;
use crate::openloop_schedule::Schedule;
use crate::tasks::runtime;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    with_channels!(job, Capacity::Slots(1024), pass)
}

fn pass<T: Tx, R: Rx>(job: &mut Job, channel: impl Fn() -> (T, R)) -> Pass {
    let (runtime, schedule) = (runtime(job), Schedule::new(job));
    let (mut tx, mut rx) = channel();
    let receiving = schedule.clone();
    Box::new(move || {
        let receiver = runtime.spawn(async move {
            let mut total = Answer::default();
            while let Some(index) = rx.take().await.message() {
                total += receiving.received(index);
            }
            total
        });
        let unsent =
            schedule.generate(|index| runtime.block_on(tx.put(index)).expect("the task listens"));
        drop(tx);
        unsent + runtime.block_on(receiver).unwrap()
    })
}
