//! `tokio::time::timeout` around every receive.

use families::timeout::{is_ignored, timeout_of};
use harness::{Answer, Capacity, Job, Pass, Share, Stop, split};
use tokio::time::timeout;

use crate::ends::{Rx, Taken, Tx};
use crate::kinds::with_channels;
use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    with_channels!(job, Capacity::Slots(1), pass)
}

fn pass<T: Tx, R: Rx>(job: &mut Job, channel: impl Fn() -> (T, R)) -> Pass {
    let shares = split(job.size, job.count("clients", 100, 1));
    let pairs: Vec<_> = shares
        .into_iter()
        .map(|share| (share, channel(), channel()))
        .collect();
    on_workers(job, async move {
        let mut tasks = Vec::new();
        for (share, (requests, received), (sent, replies)) in pairs {
            tasks.push(tokio::spawn(serve(received, sent)));
            tasks.push(tokio::spawn(call(requests, replies, share)));
        }
        join(tasks).await
    })
}

async fn call(mut requests: impl Tx, mut replies: impl Rx, share: Share) -> Answer {
    let mut total = Answer::default();
    for index in share {
        requests.put(index).await.expect("the server listens");
        let reply = timeout(timeout_of(index), replies.take()).await;
        total += Answer::one(reply.map_or(0, |taken| taken.message().expect("the server lives")));
    }
    total
}

async fn serve(mut requests: impl Rx, mut replies: impl Tx) -> Answer {
    while let Some(index) = requests.take().await.message() {
        if !is_ignored(index) {
            replies.put(index + 1).await.expect("the client listens");
        }
    }
    Answer::default()
}
