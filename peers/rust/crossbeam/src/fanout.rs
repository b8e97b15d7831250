//! An OS thread for each wait. It has one sleep, whether or not that is meant to block.

use std::thread;

use crossbeam_channel::unbounded;
use families::fanout::Sleepers;
use harness::{Answer, Job, Pass, Stop};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (count, sleepers) = (job.size, Sleepers::new(job));
    let (tx, rx) = unbounded();
    Ok(Box::new(move || {
        for index in 0..count {
            sleepers.starting(index);
            let (tx, sleepers) = (tx.clone(), sleepers.clone());
            thread::spawn(move || {
                sleepers.running();
                thread::sleep(sleepers.sleep);
                tx.send(sleepers.woke(index)).expect("the parent listens");
            });
        }
        rx.iter().take(count as usize).map(Answer::one).sum()
    }))
}
