//! The parts of the fib and skynet families that start no tasks.

use harness::{Answer, Job};

/// What a node that has children adds to their answers.
pub const NODE: Answer = Answer {
    ops: 1,
    checksum: 0,
};

/// The children of a skynet node.
pub const BRANCHES: u64 = 10;

/// The largest node that forks nothing. In both families, one of size 1 is a leaf.
pub fn cutoff(job: &mut Job) -> u64 {
    job.count("cutoff", 0, 0).max(1) as u64
}

/// The size of a skynet tree.
pub fn leaves(job: &Job) -> u64 {
    let whole_tree = BRANCHES.pow(job.size.ilog(BRANCHES));
    job.require_size(job.size == whole_tree, "a power of 10");
    job.size
}

// Only the test for a leaf is inlined, which spares a call at half of all nodes or more.
#[inline]
pub fn fib_alone(k: u64) -> Answer {
    if k < 2 { Answer::one(k) } else { fib_node(k) }
}

fn fib_node(k: u64) -> Answer {
    NODE + fib_alone(k - 1) + fib_alone(k - 2)
}

#[inline]
pub fn skynet_alone(first: u64, leaves: u64) -> Answer {
    if leaves == 1 {
        Answer::one(first)
    } else {
        skynet_node(first, leaves / BRANCHES)
    }
}

fn skynet_node(first: u64, each: u64) -> Answer {
    let children = (0..BRANCHES).map(|child| skynet_alone(first + child * each, each));
    NODE + children.sum()
}
