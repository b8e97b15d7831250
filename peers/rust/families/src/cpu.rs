//! The work of the cpu family.

use harness::{Answer, Share, mix, split};

const CHUNKS: usize = 256;
const STEPS: usize = 32;

/// A share for each task.
pub fn chunks(n: u64) -> Vec<Share> {
    split(n, CHUNKS)
}

/// The work of one of the [`chunks`].
pub fn compute(chunk: Share) -> Answer {
    chunk.map(|index| Answer::one(mix(index, STEPS))).sum()
}
