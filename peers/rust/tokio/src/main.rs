//! The families on Tokio's multi-thread runtime.
//!
//! `cargo run --release -p tokio-peer -- --family channel --size 1000000 --tweak kanal`

mod cancel;
mod channel;
mod context;
mod cpu;
mod ends;
mod fanout;
mod fib;
mod idle;
mod kinds;
mod mutex;
mod openloop;
mod openloop_schedule;
mod pingpong;
mod pipeline;
mod ring;
mod select;
mod service;
mod service_figures;
mod service_model;
mod skynet;
mod socket;
mod spawn;
mod spin;
mod tasks;
mod timeout;
mod wakeup;
mod r#yield;

use harness::{Family, Method};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CHANNELS: &[&str] = &["kanal", "ring"];

fn main() {
    let families = [
        Family::timed("cancel", cancel::prepare),
        Family::timed("channel", channel::prepare).with_tweaks(&["kanal", "ring", "batch"]),
        Family::timed("context", context::prepare),
        Family::timed("cpu", cpu::prepare),
        Family::timed("fanout", fanout::prepare),
        Family::timed("fib", fib::prepare),
        Family::new("idle", idle::prepare, Method::Parked),
        Family::timed("mutex", mutex::prepare).with_tweaks(&["parking-lot", "backoff"]),
        Family::new("openloop", openloop::prepare, Method::Once).with_tweaks(CHANNELS),
        Family::timed("pingpong", pingpong::prepare).with_tweaks(CHANNELS),
        Family::timed("pipeline", pipeline::prepare).with_tweaks(CHANNELS),
        Family::timed("select", select::prepare).with_tweaks(&["ring", "batch"]),
        Family::new("service", service::prepare, Method::Once),
        Family::timed("skynet", skynet::prepare),
        Family::timed("socket", socket::prepare),
        Family::timed("spawn", spawn::prepare).with_tweaks(&["no-handles"]),
        Family::timed("timeout", timeout::prepare).with_tweaks(&["ring"]),
        Family::new("wakeup", wakeup::prepare, Method::Once),
        Family::timed("yield", r#yield::prepare),
    ];
    let built_in: &[&str] = if cfg!(feature = "mimalloc") {
        &["mimalloc"]
    } else {
        &[]
    };
    harness::run(&families, built_in);
}
