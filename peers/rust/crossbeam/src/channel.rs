//! Senders and receivers share one channel, which closes when the last sender is dropped.
//! Crossbeam spins and yields before it parks, so read the CPU time beside the rate.

use std::thread;

use crossbeam_channel::{Receiver as Rx, Sender as Tx, bounded, unbounded};
use harness::{Answer, Capacity, Job, Pass, Receiver, Source, Stop, Traffic};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let capacity = job.capacity(1024);
    let senders = job.count("senders", 1, 1);
    let receivers = job.count("receivers", 1, 1);
    let traffic = Traffic::new(job, senders, 1, capacity);
    let (tx, rx) = new_channel(capacity);
    Ok(Box::new(move || {
        let mut threads = Vec::new();
        for _ in 0..receivers {
            let (rx, receiver) = (rx.clone(), traffic.receiver());
            threads.push(thread::spawn(|| receive(rx, receiver)));
        }
        for source in traffic.sources() {
            let tx = tx.clone();
            threads.push(thread::spawn(|| send(tx, source)));
        }
        drop(tx);
        join(threads)
    }))
}

pub fn new_channel(capacity: Capacity) -> (Tx<u64>, Rx<u64>) {
    match capacity {
        Capacity::Slots(slots) => bounded(slots),
        Capacity::Unbounded => unbounded(),
    }
}

pub fn send(tx: Tx<u64>, source: Source) -> Answer {
    for message in source {
        tx.send(message).expect("a receiver is left");
    }
    Answer::default()
}

pub fn stall(receiver: &mut Receiver) {
    while let Some(pause) = receiver.stall() {
        thread::sleep(pause);
    }
}

fn receive(rx: Rx<u64>, mut receiver: Receiver) -> Answer {
    stall(&mut receiver);
    for message in rx {
        receiver.read(message);
    }
    receiver.finish()
}
