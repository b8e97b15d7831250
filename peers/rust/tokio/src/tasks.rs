//! The runtime, and how a pass gets onto it.

use std::sync::OnceLock;

use harness::{Answer, Job, Pass};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

static RUNTIME: OnceLock<Runtime> = OnceLock::new();

/// A pass that runs the coordinator as a task. `block_on` alone would run it on the main thread,
/// which would be one worker more than was asked for.
pub fn on_workers(job: &Job, coordinator: impl Future<Output = Answer> + Send + 'static) -> Pass {
    let runtime = RUNTIME.get_or_init(|| {
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(job.threads()).enable_all();
        builder.build().expect("the runtime starts")
    });
    Box::new(|| runtime.block_on(runtime.spawn(coordinator)).unwrap())
}

/// Waits for every task, and returns the sum of their answers.
pub async fn join(tasks: Vec<JoinHandle<Answer>>) -> Answer {
    let mut total = Answer::default();
    for task in tasks {
        total += task.await.unwrap();
    }
    total
}
