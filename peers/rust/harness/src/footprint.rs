//! Measures what parked tasks cost. There is one full pass only, because a second would fit into
//! the memory that the first left with the allocator, and seem free.

use std::sync::{Arc, OnceLock};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::Stop;
use crate::process::{Usage, status_kb};
use crate::timing::{Run, WARMUP_SIZE};

// The method and values of lib/harness/Footprint.java.
const WARMUP_PASSES: usize = 300;
const CALM: Duration = Duration::from_millis(200);

/// Weighs the process during the measured pass, and does nothing during the others.
#[derive(Clone, Default)]
pub struct Scale(Option<Arc<OnceLock<Reading>>>);

struct Reading {
    resident_kb: Option<i64>,
    nanos: u64,
    usage: Usage,
}

impl Scale {
    /// Says that every task is parked: memory is read now. It blocks the thread meanwhile.
    pub fn all_parked(&self) {
        if let Some(reading) = &self.0 {
            reading.get_or_init(Reading::take);
        }
    }
}

impl Reading {
    fn take() -> Self {
        let (start, before) = (Instant::now(), Usage::now());
        sleep(CALM);
        Self {
            resident_kb: status_kb("VmRSS"),
            usage: Usage::now() - before,
            nanos: start.elapsed().as_nanos() as u64,
        }
    }
}

impl Run {
    pub fn footprint(&mut self) -> Result<(), Stop> {
        let request = &self.job.request;
        let least = if request.warmup_least.is_zero() {
            0
        } else {
            WARMUP_PASSES
        };
        let (count, size) = (request.warmup_passes.max(least), request.size);
        self.job.size = size.min(WARMUP_SIZE);
        self.result["warmup_ns"] = json!(self.passes(count)?);
        self.job.forget_warmup();
        self.job.size = size;
        self.agreed = None;
        self.cold_footprint()
    }

    pub fn cold_footprint(&mut self) -> Result<(), Stop> {
        // Preparing starts the runtime, whose workers belong to the baseline.
        drop((self.prepare)(&mut self.job)?);
        let baseline = Reading::take();
        let parked = Arc::new(OnceLock::new());
        self.job.scale = Scale(Some(parked.clone()));
        let before = self.start_timing();
        let nanos = self.pass()?;
        let used = Usage::now() - before;
        let parked = parked.get().expect("the pass calls all_parked");
        self.timed(&[nanos - parked.nanos], used - parked.usage);
        if let (Some(before), Some(after)) = (baseline.resident_kb, parked.resident_kb) {
            let grown_bytes = (after - before) as f64 * 1024.0;
            self.result["bytes_per_task"] = json!(grown_bytes / self.job.size as f64);
        }
        Ok(())
    }
}
