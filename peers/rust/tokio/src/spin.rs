//! The two locks of `lib/tuned`, with the same times.

use std::cell::UnsafeCell;
use std::hint::spin_loop;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

const FIRST_PAUSE: Duration = Duration::from_nanos(200);
const LONGEST_PAUSE: Duration = Duration::from_nanos(25_600);
const LOCK_RETRIES: u32 = 4;
const LOCK_PAUSE: Duration = Duration::from_nanos(1500);

/// A test-and-test-and-set lock with exponential back-off. Nobody sleeps on it, so leaving is a
/// plain store.
pub struct SpinGuarded<T> {
    held: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: `with` is the only way to the value, and admits one thread at a time.
unsafe impl<T: Send> Sync for SpinGuarded<T> {}

impl<T> SpinGuarded<T> {
    pub fn new(value: T) -> Self {
        Self {
            held: AtomicBool::new(false),
            value: UnsafeCell::new(value),
        }
    }

    /// The action must not block or wake anyone.
    #[inline]
    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        if self.held.swap(true, Acquire) {
            self.contend();
        }
        // SAFETY: this thread holds the lock, and the reference cannot leave the action.
        let result = action(unsafe { &mut *self.value.get() });
        self.held.store(false, Release);
        result
    }

    #[cold]
    fn contend(&self) {
        let mut length = FIRST_PAUSE;
        loop {
            if length <= LONGEST_PAUSE {
                pause(length);
                length *= 2;
            } else {
                std::thread::yield_now();
            }
            if !self.held.load(Relaxed) && !self.held.swap(true, Acquire) {
                return;
            }
        }
    }
}

/// Takes a lock, but first leaves a holder alone for longer than `lock` would.
#[inline]
pub fn lock_with_backoff<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.try_lock().unwrap_or_else(|| contend(lock))
}

#[cold]
fn contend<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    let retry = |_| {
        pause(LOCK_PAUSE);
        lock.try_lock()
    };
    (0..LOCK_RETRIES)
        .find_map(retry)
        .unwrap_or_else(|| lock.lock())
}

fn pause(length: Duration) {
    let start = Instant::now();
    while start.elapsed() < length {
        spin_loop();
    }
}
