//! Which calls get no reply, and how long each waits for one, as in `Calls.java`.

use std::time::Duration;

pub fn is_ignored(index: u64) -> bool {
    index % 9973 == 0
}

pub fn timeout_of(index: u64) -> Duration {
    Duration::from_millis(if is_ignored(index) { 1 } else { 30_000 })
}
