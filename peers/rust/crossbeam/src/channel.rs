//! Senders and receivers share one channel, which closes when the last sender is dropped.
//! Crossbeam spins and yields before it parks, so read the CPU time beside the rate.

use std::thread;

use crossbeam_channel::{Receiver as Rx, Sender as Tx, bounded, unbounded};
use harness::{
    Answer, Capacity, Job, Kibibyte, Message, Object, Pass, Payload, Receiver, Source, Stop,
    Traffic,
};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    match Payload::of(job) {
        Payload::Long => carrying::<u64>(job),
        Payload::Object => carrying::<Object>(job),
        Payload::Kibibyte => carrying::<Kibibyte>(job),
    }
}

fn carrying<M: Message>(job: &mut Job) -> Result<Pass, Stop> {
    let capacity = job.capacity(1024);
    let senders = job.count("senders", 1, 1);
    let receivers = job.count("receivers", 1, 1);
    let traffic = Traffic::new(job, senders, 1, capacity);
    let (tx, rx) = new_channel::<M>(capacity);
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

pub fn new_channel<M>(capacity: Capacity) -> (Tx<M>, Rx<M>) {
    match capacity {
        Capacity::Slots(slots) => bounded(slots),
        Capacity::Unbounded => unbounded(),
    }
}

pub fn send<M: Message>(tx: Tx<M>, source: Source) -> Answer {
    for word in source {
        tx.send(M::wrap(word)).expect("a receiver is left");
    }
    Answer::default()
}

pub fn stall(receiver: &mut Receiver) {
    while let Some(pause) = receiver.stall() {
        thread::sleep(pause);
    }
}

fn receive(rx: Rx<impl Message>, mut receiver: Receiver) -> Answer {
    stall(&mut receiver);
    for message in rx {
        receiver.read(message);
    }
    receiver.finish()
}
