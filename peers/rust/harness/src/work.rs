//! How work is divided, done and added up.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Range};

/// What a pass, or a task within it, counted and summed. The checksum wraps at 2^64.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answer {
    pub ops: u64,
    pub checksum: u64,
}

impl Answer {
    /// One operation, which gave this value.
    pub fn one(checksum: u64) -> Self {
        Self { ops: 1, checksum }
    }
}

impl AddAssign for Answer {
    fn add_assign(&mut self, other: Self) {
        self.ops += other.ops;
        self.checksum = self.checksum.wrapping_add(other.checksum);
    }
}

impl Add for Answer {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Sum for Answer {
    fn sum<I: Iterator<Item = Self>>(answers: I) -> Self {
        let mut total = Self::default();
        answers.for_each(|answer| total += answer);
        total
    }
}

/// One task's indices.
pub type Share = Range<u64>;

/// Cuts 0..n into contiguous shares. The first `n % parts` are one longer.
pub fn split(n: u64, parts: usize) -> Vec<Share> {
    let parts = parts as u64;
    let start = |part: u64| n / parts * part + part.min(n % parts);
    (0..parts)
        .map(|part| start(part)..start(part + 1))
        .collect()
}

/// The suite's unit of CPU work: steps of splitmix64, each of which needs the one before.
pub fn mix(mut z: u64, steps: usize) -> u64 {
    for _ in 0..steps {
        z = z.wrapping_add(0x9E37_79B9_7F4A_7C15);
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^= z >> 31;
    }
    z
}
