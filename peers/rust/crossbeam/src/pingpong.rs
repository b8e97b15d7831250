//! Round trips between two threads. With a CPU each, the reply comes while Crossbeam still spins.

use std::thread;

use crossbeam_channel::{Receiver as Rx, Sender as Tx};
use harness::{Answer, Job, Latencies, Pass, Stop};

use crate::channel::new_channel;
use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let capacity = job.capacity(1);
    let ((there_tx, there_rx), (back_tx, back_rx)) = (new_channel(capacity), new_channel(capacity));
    let (trips, latencies) = (job.size, job.latencies.clone());
    Ok(Box::new(move || {
        let pong = thread::spawn(|| pong(there_rx, back_tx));
        let ping = thread::spawn(move || ping(there_tx, back_rx, trips, latencies));
        join(vec![pong, ping])
    }))
}

fn ping(there: Tx<u64>, back: Rx<u64>, trips: u64, latencies: Latencies) -> Answer {
    let (mut trip, mut token) = (0, 0);
    while trip < trips {
        let start = latencies.start(trip);
        there.send(token + 1).expect("pong listens");
        token = back.recv().expect("pong replies");
        latencies.stop(start);
        trip += 1;
    }
    Answer {
        ops: trip,
        checksum: token,
    }
}

fn pong(there: Rx<u64>, back: Tx<u64>) -> Answer {
    for token in there {
        back.send(token + 1).expect("ping listens");
    }
    Answer::default()
}
