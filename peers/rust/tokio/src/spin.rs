//! The two locks of `lib/tuned`, with the same counts.

use std::cell::UnsafeCell;
use std::hint::spin_loop;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use parking_lot::{Mutex, MutexGuard};

const FIRST_PAUSES: u32 = 8;
const MOST_PAUSES: u32 = 1024;
const LOCK_RETRIES: u32 = 4;
const LOCK_PAUSES: u32 = 64;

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
        let mut pauses = FIRST_PAUSES;
        loop {
            if pauses <= MOST_PAUSES {
                pause(pauses);
                pauses *= 2;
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
        pause(LOCK_PAUSES);
        lock.try_lock()
    };
    (0..LOCK_RETRIES)
        .find_map(retry)
        .unwrap_or_else(|| lock.lock())
}

fn pause(times: u32) {
    (0..times).for_each(|_| spin_loop());
}
