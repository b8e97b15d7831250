//! A task for each request and each downstream call, with a semaphore for the slots. At the
//! deadline the calls' `JoinSet` is dropped, which aborts those that are left.

use std::sync::Arc;

use harness::{Job, Pass, Stop};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout_at};

use crate::service_model::{Arrival, Service};
use crate::tasks::runtime;

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (runtime, service) = (runtime(job), Service::new(job));
    let slots = Arc::new(Semaphore::new(service.pool));
    Ok(Box::new(move || {
        service.offer(|request| {
            runtime.spawn(handle(request, service.clone(), slots.clone()));
        })
    }))
}

async fn handle(mut request: Arrival, service: Arc<Service>, slots: Arc<Semaphore>) {
    let answered = service.compute(&mut request) && {
        let calls: JoinSet<()> = (0..service.fanout)
            .map(|_| call(service.clone(), slots.clone()))
            .collect();
        timeout_at(request.deadline.into(), calls.join_all())
            .await
            .is_ok()
    };
    service.end(request, answered);
}

async fn call(service: Arc<Service>, slots: Arc<Semaphore>) {
    let _permit = slots.acquire().await.expect("it is never closed");
    let _held = service.hold_slot();
    sleep(service.waits.next()).await;
}
