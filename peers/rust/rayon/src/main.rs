//! The fork-join families on Rayon.
//!
//! `cargo run --release -p rayon-peer -- --family fib --size 30`

mod fib;
mod matmul;
mod matmul_leaf;
mod nqueens;
mod skynet;

use std::ops::Range;
use std::sync::OnceLock;

use harness::{Answer, Family, Job, Pass};
use rayon::{ThreadPool, ThreadPoolBuilder};

static POOL: OnceLock<ThreadPool> = OnceLock::new();

fn main() {
    let families = [
        Family::timed("fib", fib::prepare),
        Family::timed("matmul", matmul::prepare).with_tweaks(&["vector"]),
        Family::timed("nqueens", nqueens::prepare),
        Family::timed("skynet", skynet::prepare),
    ];
    harness::run(&families, &[]);
}

/// A pass that runs the root on a worker, while the main thread sleeps.
fn on_workers(job: &Job, root: impl FnOnce() -> Answer + Send + 'static) -> Pass {
    let pool = POOL.get_or_init(|| {
        let builder = ThreadPoolBuilder::new().num_threads(job.threads());
        builder.build().expect("the pool starts")
    });
    Box::new(|| pool.install(root))
}

/// Forks each child but the last, computes that, and adds them up. Rayon's documentation prefers
/// `join` to `scope`, because its task stays on the stack.
fn fork_join(children: Range<usize>, child: &(impl Fn(usize) -> Answer + Sync)) -> Answer {
    let Range { start, end } = children;
    match children.len() {
        0 => Answer::default(),
        1 => child(start),
        _ => {
            let (rest, first) = rayon::join(|| fork_join(start + 1..end, child), || child(start));
            first + rest
        }
    }
}
