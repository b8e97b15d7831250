//! A task chatters with another, then wakes it and keeps its worker busy.

use std::hint::spin_loop;
use std::time::{Duration, Instant};

use harness::{Answer, Job, Latencies, Pass, Stop};
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::tasks::{join, on_workers};

/// When it was sent, or nothing for chatter.
type Message = Option<Instant>;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (chatter, busy) = (job.time("chatter", "3ms"), job.time("busy", "2ms"));
    let ((there_tx, there_rx), (back_tx, back_rx)) = (channel(1), channel(1));
    let (rounds, latencies) = (job.size, job.latencies.clone());
    Ok(on_workers(job, async move {
        let answering = tokio::spawn(answer(there_rx, back_tx, latencies));
        let waking = tokio::spawn(wake(there_tx, back_rx, rounds, chatter, busy));
        join(vec![answering, waking]).await
    }))
}

async fn wake(
    there: Sender<Message>,
    mut back: Receiver<u64>,
    rounds: u64,
    chatter: Duration,
    busy: Duration,
) -> Answer {
    let mut total = Answer::default();
    for _ in 0..rounds {
        let until = Instant::now() + chatter;
        while Instant::now() < until {
            there.send(None).await.expect("the other listens");
            back.recv().await;
        }
        let sent = Instant::now();
        there.send(Some(sent)).await.expect("the other listens");
        while sent.elapsed() < busy {
            spin_loop();
        }
        total += Answer::one(back.recv().await.expect("the other replies"));
    }
    total
}

async fn answer(mut there: Receiver<Message>, back: Sender<u64>, latencies: Latencies) -> Answer {
    let mut round = 0;
    while let Some(sent) = there.recv().await {
        latencies.stop(sent);
        back.send(round).await.expect("the other listens");
        round += u64::from(sent.is_some());
    }
    Answer::default()
}
