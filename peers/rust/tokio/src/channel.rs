//! Senders and receivers share one channel: Tokio's own, or async-channel for several receivers,
//! as Tokio's documentation advises. It closes when the last sender is dropped.

use harness::Capacity::{Slots, Unbounded};
use harness::{
    Answer, Job, Kibibyte, Message, Object, Pass, Payload, Receiver, Source, Stop, Traffic,
};
use tokio::sync::mpsc;

use crate::ends::{BATCH, Rx, Taken, Tx};
use crate::kinds::{Kind, no_rendezvous, ring_of};
use crate::tasks::{join, on_workers};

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
    Ok(match (Kind::of(job)?, capacity) {
        (Kind::Stock, Slots(0)) => return Err(no_rendezvous()),
        (Kind::Stock, Slots(slots)) if receivers == 1 => {
            pass::<M>(job, traffic, single(mpsc::channel(slots)))
        }
        (Kind::Stock, Unbounded) if receivers == 1 => {
            pass::<M>(job, traffic, single(mpsc::unbounded_channel()))
        }
        (Kind::Stock, Slots(slots)) => pass::<M>(
            job,
            traffic,
            shared(async_channel::bounded(slots), receivers),
        ),
        (Kind::Stock, Unbounded) => {
            pass::<M>(job, traffic, shared(async_channel::unbounded(), receivers))
        }
        (Kind::Kanal, Slots(slots)) => {
            pass::<M>(job, traffic, shared(kanal::bounded_async(slots), receivers))
        }
        (Kind::Kanal, Unbounded) => {
            pass::<M>(job, traffic, shared(kanal::unbounded_async(), receivers))
        }
        (Kind::Ring, _) => pass::<M>(job, traffic, shared(ring_of(capacity), receivers)),
    })
}

fn single<T, R>((tx, rx): (T, R)) -> (T, Vec<R>) {
    (tx, vec![rx])
}

fn shared<T, R: Clone>((tx, rx): (T, R), receivers: usize) -> (T, Vec<R>) {
    (tx, vec![rx; receivers])
}

fn pass<M: Message>(
    job: &mut Job,
    traffic: Traffic,
    (tx, rxs): (impl Tx<M>, Vec<impl Rx<M>>),
) -> Pass {
    let batch = job.tweak("batch");
    on_workers(job, async move {
        let mut tasks = Vec::new();
        for rx in rxs {
            tasks.push(if batch {
                tokio::spawn(receive_batches(rx, traffic.receiver()))
            } else {
                tokio::spawn(receive_each(rx, traffic.receiver()))
            });
        }
        for source in traffic.sources() {
            tasks.push(tokio::spawn(send(tx.clone(), source)));
        }
        drop(tx);
        join(tasks).await
    })
}

pub async fn send<M: Message>(mut tx: impl Tx<M>, source: Source) -> Answer {
    for word in source {
        tx.put(M::wrap(word)).await.expect("a receiver is left");
    }
    Answer::default()
}

pub async fn stall(receiver: &mut Receiver) {
    while let Some(pause) = receiver.stall() {
        tokio::time::sleep(pause).await;
    }
}

async fn receive_each<M: Message>(mut rx: impl Rx<M>, mut receiver: Receiver) -> Answer {
    stall(&mut receiver).await;
    while let Some(message) = rx.take().await.message() {
        receiver.read(message);
    }
    receiver.finish()
}

async fn receive_batches<M: Message>(mut rx: impl Rx<M>, mut receiver: Receiver) -> Answer {
    stall(&mut receiver).await;
    let mut batch = Vec::with_capacity(BATCH);
    while rx.take_batch(&mut batch).await > 0 {
        batch.drain(..).for_each(|message| receiver.read(message));
    }
    receiver.finish()
}
