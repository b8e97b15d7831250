//! The state that a lock protects. Under `--verify` it notices two tasks inside at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::{Answer, Job, mix};

/// Under verification, every so many increments linger, to let a faulty lock admit another.
const LINGER_EVERY: u64 = 64;
const LINGER: Duration = Duration::from_micros(100);

pub struct Counter {
    value: u64,
    digest: u64,
    watch: Option<Arc<Watch>>,
}

#[derive(Default)]
struct Watch {
    inside: AtomicU64,
    overlaps: AtomicU64,
}

impl Counter {
    pub fn new(job: &mut Job) -> Self {
        let watch = job.request.verify.then(Arc::<Watch>::default);
        if let Some(watch) = watch.clone() {
            job.trace = Box::new(move || json!({"overlaps": watch.overlaps.load(SeqCst)}));
        }
        Self {
            value: 0,
            digest: 0,
            watch,
        }
    }

    /// Does the steps of work that belong inside the lock, and adds 1. Returns the count before.
    #[inline]
    pub fn increment(&mut self, steps: usize) -> u64 {
        if let Some(watch) = &self.watch {
            watch.look_for_company(self.value);
        }
        if steps > 0 {
            self.digest = self.digest.wrapping_add(mix(self.value, steps));
        }
        self.value += 1;
        self.value - 1
    }

    /// What the shared state adds to the workers' answer.
    pub fn answer(&self) -> Answer {
        Answer {
            ops: 0,
            checksum: self.value.wrapping_add(self.digest),
        }
    }
}

impl Watch {
    #[cold]
    fn look_for_company(&self, visit: u64) {
        if self.inside.fetch_add(1, SeqCst) > 0 {
            self.overlaps.fetch_add(1, SeqCst);
        }
        if visit % LINGER_EVERY == 0 {
            sleep(LINGER);
        }
        self.inside.fetch_sub(1, SeqCst);
    }
}
