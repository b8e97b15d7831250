//! `recv_timeout` for every reply, between threads.

use std::thread;

use crossbeam_channel::{Receiver as Rx, Sender as Tx, bounded};
use families::timeout::{is_ignored, timeout_of};
use harness::{Answer, Job, Pass, Share, Stop, split};

use crate::join;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let shares = split(job.size, job.count("clients", 100, 1));
    Ok(Box::new(move || {
        let mut threads = Vec::new();
        for share in shares {
            let ((requests, received), (sent, replies)) = (bounded(1), bounded(1));
            threads.push(thread::spawn(|| serve(received, sent)));
            threads.push(thread::spawn(|| call(requests, replies, share)));
        }
        join(threads)
    }))
}

fn call(requests: Tx<u64>, replies: Rx<u64>, share: Share) -> Answer {
    let mut total = Answer::default();
    for index in share {
        requests.send(index).expect("the server listens");
        total += Answer::one(replies.recv_timeout(timeout_of(index)).unwrap_or(0));
    }
    total
}

fn serve(requests: Rx<u64>, replies: Tx<u64>) -> Answer {
    for index in requests.iter().filter(|&index| !is_ignored(index)) {
        replies.send(index + 1).expect("the client listens");
    }
    Answer::default()
}
