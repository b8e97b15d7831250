//! The runtime, and how a pass gets onto it.

use std::sync::OnceLock;

use harness::{Answer, Job, Pass};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

static RUNTIME: OnceLock<Runtime> = OnceLock::new();

/// The runtime, with timers. With the I/O driver too, every idle worker would park in `epoll`.
pub fn runtime(job: &Job) -> &'static Runtime {
    runtime_with(job, Builder::enable_time)
}

/// The first call starts the runtime, and so chooses its drivers.
pub fn runtime_with(job: &Job, drivers: fn(&mut Builder) -> &mut Builder) -> &'static Runtime {
    RUNTIME.get_or_init(|| {
        let mut builder = Builder::new_multi_thread();
        drivers(builder.worker_threads(job.threads()));
        builder.build().expect("the runtime starts")
    })
}

/// A pass that runs the coordinator as a task. `block_on` alone would run it on the main thread,
/// which would be one worker more than was asked for.
pub fn on_workers(job: &Job, coordinator: impl Future<Output = Answer> + Send + 'static) -> Pass {
    let runtime = runtime(job);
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
