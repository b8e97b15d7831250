//! The cost of starting and joining an OS thread: Crossbeam has no lighter task.

use std::thread;

use crossbeam_channel::{Sender as Tx, bounded};
use families::spawn::Shape;
use harness::{Answer, Job, Pass, Share, Stop};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let count = job.size;
    Ok(match Shape::of(job) {
        // There is no scheduler for the parent to be outside of.
        Shape::Fan | Shape::Remote => Box::new(move || {
            let threads = (0..count).map(|index| thread::spawn(move || Answer::one(index)));
            join(threads.collect())
        }),
        Shape::Chain => {
            let (end, total) = bounded(1);
            Box::new(move || {
                start_link(0..count, Answer::default(), end);
                total.recv().expect("the last thread answers")
            })
        }
    })
}

fn start_link(mut left: Share, earlier: Answer, end: Tx<Answer>) {
    match left.next() {
        Some(index) => drop(thread::spawn(move || {
            start_link(left, earlier + Answer::one(index), end)
        })),
        None => end.send(earlier).expect("the pass waits"),
    }
}
