//! `select!` over two channels. A closed one is replaced by `never()`, which is never ready.

use std::thread;

use crossbeam_channel::{Receiver as Rx, never, select};
use harness::{Answer, Job, Pass, Receiver, Stop, Traffic};

use crate::channel::{new_channel, send, stall};
use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let capacity = job.capacity(1024);
    let traffic = Traffic::new(job, 2, 2, capacity);
    let ((left_tx, left), (right_tx, right)) = (new_channel(capacity), new_channel(capacity));
    Ok(Box::new(move || {
        let receiver = traffic.receiver();
        let mut threads = vec![thread::spawn(|| receive([left, right], receiver))];
        for (tx, source) in [left_tx, right_tx].into_iter().zip(traffic.sources()) {
            threads.push(thread::spawn(|| send(tx, source)));
        }
        join(threads)
    }))
}

fn receive(mut rxs: [Rx<u64>; 2], mut receiver: Receiver) -> Answer {
    stall(&mut receiver);
    let mut open = rxs.len();
    while open > 0 {
        let (message, side) = select! {
            recv(rxs[0]) -> message => (message, 0),
            recv(rxs[1]) -> message => (message, 1),
        };
        if let Ok(message) = message {
            receiver.read(message);
        } else {
            rxs[side] = never();
            open -= 1;
        }
    }
    receiver.finish()
}
