//! Tasks that only yield. Tokio runs each again once its worker has nothing else to do.

use harness::{Answer, Job, Pass, Share, Stop, split};

use crate::tasks::{join, on_workers};

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let shares = split(job.size, job.count("tasks", 100, 1));
    Ok(on_workers(job, async {
        let tasks = shares
            .into_iter()
            .map(|share| tokio::spawn(take_turns(share)));
        join(tasks.collect()).await
    }))
}

async fn take_turns(share: Share) -> Answer {
    let mut total = Answer::default();
    for index in share {
        tokio::task::yield_now().await;
        total += Answer::one(index);
    }
    total
}
