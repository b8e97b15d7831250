//! The memory of a parked OS thread, without its kernel stack. The gate is a condition variable,
//! because a thread gives up the lock only by waiting: whoever holds the lock has an exact count.

use std::hint::black_box;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use harness::{Answer, Job, Pass, Scale, Stop};

use crate::join;

#[derive(Default)]
struct Gate {
    state: Mutex<State>,
    all_parked: Condvar,
    opened: Condvar,
}

#[derive(Default)]
struct State {
    parked: u64,
    open: bool,
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (count, scale) = (job.size, job.scale.clone());
    let depth = job.count("depth", 0, 0);
    Ok(Box::new(move || park_and_release(count, depth, &scale)))
}

fn park_and_release(count: u64, depth: usize, scale: &Scale) -> Answer {
    let gate = Arc::new(Gate::default());
    let start_one = |_| {
        let gate = gate.clone();
        thread::spawn(move || match depth {
            0 => wait_at(&gate, count),
            _ => descend(&gate, count, depth),
        })
    };
    let threads = (0..count).map(start_one).collect();
    let state = gate.state.lock().unwrap();
    let mut state = gate
        .all_parked
        .wait_while(state, |state| state.parked < count)
        .unwrap();
    scale.all_parked();
    let parked = state.parked;
    state.open = true;
    drop(state);
    gate.opened.notify_all();
    Answer {
        ops: parked,
        checksum: join(threads).checksum,
    }
}

/// Waits under so many frames. Without `black_box`, the compiler would make a loop of them.
#[inline(never)]
fn descend(gate: &Gate, expected: u64, frames: usize) -> Answer {
    let below = match frames {
        1 => wait_at(gate, expected),
        _ => descend(gate, expected, frames - 1),
    };
    black_box(below) + Answer::one(1)
}

#[inline(never)]
fn wait_at(gate: &Gate, expected: u64) -> Answer {
    let mut state = gate.state.lock().unwrap();
    state.parked += 1;
    if state.parked == expected {
        gate.all_parked.notify_one();
    }
    drop(gate.opened.wait_while(state, |state| !state.open).unwrap());
    Answer::one(1)
}
