//! Lanes of tasks, with one of Tokio's channels between neighbours.

use harness::{Answer, Job, Pass, Share, Stop, mix, split};

use crate::ends::{Rx, Taken, Tx};
use crate::kinds::with_channels;
use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    with_channels!(job, job.capacity(16), pass)
}

fn pass<T: Tx, R: Rx>(job: &mut Job, channel: impl Fn() -> (T, R)) -> Pass {
    let stages = job.count("stages", 0, 0);
    let work = job.count("work", 0, 0);
    let lanes = split(job.size, job.count("lanes", 1, 1))
        .into_iter()
        .map(|share| (share, (0..=stages).map(|_| channel()).unzip()))
        .collect::<Vec<(Share, (Vec<T>, Vec<R>))>>();
    on_workers(job, async move {
        let mut tasks = Vec::new();
        for (share, (mut txs, mut rxs)) in lanes {
            // From the receiver back to the sender, so that each task has somewhere to send.
            let (first, last) = (txs.remove(0), rxs.remove(stages));
            tasks.push(tokio::spawn(receive(last, share.clone())));
            for (rx, tx) in rxs.into_iter().zip(txs).rev() {
                tasks.push(tokio::spawn(relay(rx, tx, share.clone(), work)));
            }
            tasks.push(tokio::spawn(send(first, share)));
        }
        join(tasks).await
    })
}

async fn send(mut tx: impl Tx, share: Share) -> Answer {
    for index in share {
        tx.put(index).await.expect("the next task listens");
    }
    Answer::default()
}

async fn relay(mut rx: impl Rx, mut tx: impl Tx, share: Share, work: usize) -> Answer {
    for _ in share {
        let message = rx.take().await.message().expect("the task before sends");
        let worked = mix(message, work) & (u64::MAX >> 1);
        tx.put(worked + 1).await.expect("the next task listens");
    }
    Answer::default()
}

async fn receive(mut rx: impl Rx, share: Share) -> Answer {
    let mut total = Answer::default();
    for _ in share {
        total += Answer::one(rx.take().await.message().expect("the task before sends"));
    }
    total
}
