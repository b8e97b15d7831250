//! `select!` over two of Tokio's channels. kanal is not offered: its receive is not cancel-safe,
//! so the branch that loses could drop a message. The ring has a select of its own.

use std::collections::VecDeque;

use harness::Capacity::{self, Slots, Unbounded};
use harness::{Answer, Job, Pass, Receiver, Stop, Traffic};
use tokio::sync::mpsc;

use crate::channel::{send, stall};
use crate::ends::{BATCH, Rx, Taken, Tx};
use crate::kinds::{no_rendezvous, ring_of};
use crate::ring;
use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let capacity = job.capacity(1024);
    let traffic = Traffic::new(job, 2, 2, capacity);
    match capacity {
        _ if job.tweak("ring") => Ok(over_rings(job, traffic, capacity)),
        Slots(0) => Err(no_rendezvous()),
        Slots(slots) => Ok(pass(job, traffic, || mpsc::channel(slots))),
        Unbounded => Ok(pass(job, traffic, mpsc::unbounded_channel)),
    }
}

fn pass<T: Tx, R: Rx>(job: &mut Job, traffic: Traffic, channel: impl Fn() -> (T, R)) -> Pass {
    let ((left_tx, left), (right_tx, right)) = (channel(), channel());
    let batch = job.tweak("batch");
    on_workers(job, async move {
        let mut tasks = vec![if batch {
            tokio::spawn(select_batches(left, right, traffic.receiver()))
        } else {
            tokio::spawn(select_each(left, right, traffic.receiver()))
        }];
        for (tx, source) in [left_tx, right_tx].into_iter().zip(traffic.sources()) {
            tasks.push(tokio::spawn(send(tx, source)));
        }
        join(tasks).await
    })
}

fn over_rings(job: &mut Job, traffic: Traffic, capacity: Capacity) -> Pass {
    let (txs, rxs): (Vec<_>, _) = (0..2).map(|_| ring_of(capacity)).unzip();
    let room = if job.tweak("batch") { BATCH } else { 1 };
    on_workers(job, async move {
        let mut tasks = vec![tokio::spawn(select_rings(rxs, room, traffic.receiver()))];
        for (tx, source) in txs.into_iter().zip(traffic.sources()) {
            tasks.push(tokio::spawn(send(tx, source)));
        }
        join(tasks).await
    })
}

async fn select_rings(
    mut open: VecDeque<ring::Receiver<u64>>,
    room: usize,
    mut receiver: Receiver,
) -> Answer {
    stall(&mut receiver).await;
    let mut batch = Vec::with_capacity(room);
    while ring::select(&mut open, &mut batch, room).await > 0 {
        batch.drain(..).for_each(|message| receiver.read(message));
    }
    receiver.finish()
}

async fn select_each(mut left: impl Rx, mut right: impl Rx, mut receiver: Receiver) -> Answer {
    stall(&mut receiver).await;
    let (mut left_open, mut right_open) = (true, true);
    while left_open || right_open {
        let (message, open) = tokio::select! {
            taken = left.take(), if left_open => (taken.message(), &mut left_open),
            taken = right.take(), if right_open => (taken.message(), &mut right_open),
        };
        match message {
            Some(message) => receiver.read(message),
            None => *open = false,
        }
    }
    receiver.finish()
}

async fn select_batches(mut left: impl Rx, mut right: impl Rx, mut receiver: Receiver) -> Answer {
    stall(&mut receiver).await;
    let (mut left_open, mut right_open) = (true, true);
    let (mut lefts, mut rights) = (Vec::with_capacity(BATCH), Vec::with_capacity(BATCH));
    while left_open || right_open {
        let (batch, open) = tokio::select! {
            _ = left.take_batch(&mut lefts), if left_open => (&mut lefts, &mut left_open),
            _ = right.take_batch(&mut rights), if right_open => (&mut rights, &mut right_open),
        };
        *open = !batch.is_empty();
        batch.drain(..).for_each(|message| receiver.read(message));
    }
    receiver.finish()
}
