//! The families on Tokio's multi-thread runtime.
//!
//! `cargo run --release -p tokio-peer -- --family channel --size 1000000 --tweak kanal`

mod channel;
mod cpu;
mod ends;
mod idle;
mod mutex;
mod pingpong;
mod select;
mod spawn;
mod tasks;

use harness::{Family, Method};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let families = [
        Family::timed("channel", channel::prepare).with_tweaks(&["kanal", "batch"]),
        Family::timed("cpu", cpu::prepare),
        Family::parked("idle", idle::prepare, Method::Parked),
        Family::timed("mutex", mutex::prepare).with_tweaks(&["parking-lot"]),
        Family::timed("pingpong", pingpong::prepare).with_tweaks(&["kanal"]),
        Family::timed("select", select::prepare).with_tweaks(&["batch"]),
        Family::timed("spawn", spawn::prepare).with_tweaks(&["no-handles"]),
    ];
    let built_in: &[&str] = if cfg!(feature = "mimalloc") {
        &["mimalloc"]
    } else {
        &[]
    };
    harness::run(&families, built_in);
}
