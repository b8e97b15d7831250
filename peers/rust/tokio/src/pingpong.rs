//! Round trips between two tasks: the cost of parking and waking.

use harness::{Answer, Job, Latencies, Pass, Stop};

use crate::ends::{Rx, Taken, Tx};
use crate::kinds::with_channels;
use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    with_channels!(job, job.capacity(1), pass)
}

fn pass<T: Tx, R: Rx>(job: &Job, channel: impl Fn() -> (T, R)) -> Pass {
    let ((there_tx, there_rx), (back_tx, back_rx)) = (channel(), channel());
    let (trips, latencies) = (job.size, job.latencies.clone());
    on_workers(job, async move {
        let pong = tokio::spawn(pong(there_rx, back_tx));
        let ping = tokio::spawn(ping(there_tx, back_rx, trips, latencies));
        join(vec![pong, ping]).await
    })
}

async fn ping(mut there: impl Tx, mut back: impl Rx, trips: u64, latencies: Latencies) -> Answer {
    let (mut trip, mut token) = (0, 0);
    while trip < trips {
        let start = latencies.start(trip);
        there.put(token + 1).await.expect("a receiver is left");
        token = back.take().await.message().expect("pong replies");
        latencies.stop(start);
        trip += 1;
    }
    Answer {
        ops: trip,
        checksum: token,
    }
}

async fn pong(mut there: impl Rx, mut back: impl Tx) -> Answer {
    while let Some(token) = there.take().await.message() {
        back.put(token + 1).await.expect("a receiver is left");
    }
    Answer::default()
}
