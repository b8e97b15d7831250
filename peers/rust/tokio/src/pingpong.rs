//! Round trips between two tasks: the cost of parking and waking.

use harness::Capacity::{Slots, Unbounded};
use harness::{Answer, Job, Latencies, Pass, Stop};
use tokio::sync::mpsc;

use crate::ends::{Rx, Taken, Tx, no_rendezvous};
use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let kanal = job.tweak("kanal");
    Ok(match job.capacity(1) {
        Slots(slots) if kanal => pass(job, || kanal::bounded_async(slots)),
        Unbounded if kanal => pass(job, kanal::unbounded_async),
        Slots(0) => return Err(no_rendezvous()),
        Slots(slots) => pass(job, || mpsc::channel(slots)),
        Unbounded => pass(job, mpsc::unbounded_channel),
    })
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

async fn ping(there: impl Tx, mut back: impl Rx, trips: u64, latencies: Latencies) -> Answer {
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

async fn pong(mut there: impl Rx, back: impl Tx) -> Answer {
    while let Some(token) = there.take().await.message() {
        back.put(token + 1).await.expect("a receiver is left");
    }
    Answer::default()
}
