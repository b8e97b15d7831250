//! The families on OS threads, with Crossbeam's channels and deques.
//!
//! `cargo run --release -p crossbeam-peer -- --family channel --size 1000000`

mod channel;
mod cpu;
mod fanout;
mod idle;
mod mutex;
mod pingpong;
mod select;
mod spawn;
mod timeout;

use std::thread::JoinHandle;

use harness::{Answer, Family, Method};

fn main() {
    let families = [
        Family::timed("channel", channel::prepare),
        Family::timed("cpu", cpu::prepare),
        Family::timed("fanout", fanout::prepare),
        Family::new("idle", idle::prepare, Method::ParkedCold),
        Family::timed("mutex", mutex::prepare),
        Family::timed("pingpong", pingpong::prepare),
        Family::timed("select", select::prepare),
        Family::timed("spawn", spawn::prepare),
        Family::timed("timeout", timeout::prepare),
    ];
    harness::run(&families, &[]);
}

/// Waits for every thread, and returns the sum of their answers.
fn join(threads: Vec<JoinHandle<Answer>>) -> Answer {
    threads
        .into_iter()
        .map(|thread| thread.join().unwrap())
        .sum()
}
