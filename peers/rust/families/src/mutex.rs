//! The work of the mutex family outside the lock.

use harness::mix;

/// What the `work` parameter adds to a sum: with no steps, nothing.
#[inline]
pub fn toil(value: u64, steps: usize) -> u64 {
    if steps == 0 { 0 } else { mix(value, steps) }
}
