//! The usual way to measure: warm up, then time whole passes.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use serde_json::{Value, json};

use crate::meter::{Meter, unix_time};
use crate::{Answer, Job, Prepare, Stop};

// The settling rule, with the values of lib/harness/Warmup.java.
const WINDOWS: u32 = 5;
const TOLERANCE: f64 = 0.10;

/// The size of a warm-up pass before a single timed one.
pub const WARMUP_SIZE: u64 = 1000;

pub type Clock = fn() -> Instant;

/// Makes passes one at a time, and insists that they all give the same answer.
pub struct Run {
    pub job: Job,
    pub result: Value,
    pub agreed: Option<Answer>,
    pub prepare: Prepare,
    pub now: Clock,
    /// Shared, because a task stops it while memory is read.
    pub meter: Arc<Mutex<Meter>>,
    timed_from_ms: u64,
}

impl Run {
    pub fn new(job: Job, prepare: Prepare, now: Clock) -> Self {
        Self {
            job,
            result: json!({"warmup_ns": []}),
            agreed: None,
            prepare,
            now,
            meter: Arc::new(Mutex::new(Meter::new(now))),
            timed_from_ms: 0,
        }
    }

    pub fn timing(&mut self) -> Result<(), Stop> {
        self.warm_up()?;
        self.start_timing();
        let times = self.passes_until((self.now)() + self.job.request.measuring)?;
        self.timed(&times)
    }

    pub fn timing_once(&mut self) -> Result<(), Stop> {
        self.job.size = self.job.size.min(WARMUP_SIZE);
        self.warm_up()?;
        self.job.size = self.job.request.size;
        self.agreed = None;
        self.time_one()
    }

    pub fn warm_up(&mut self) -> Result<(), Stop> {
        let warmup = if self.job.request.warmup_least.is_zero() {
            self.passes(self.job.request.warmup_passes)?
        } else {
            self.passes_until_settled()?
        };
        self.result["warmup_ns"] = json!(warmup);
        Ok(())
    }

    /// One pass that is traced, and whose time therefore means nothing.
    pub fn verification(&mut self) -> Result<(), Stop> {
        self.time_one()?;
        self.result["trace"] = (self.job.trace)();
        Ok(())
    }

    pub fn time_one(&mut self) -> Result<(), Stop> {
        self.start_timing();
        let nanos = self.pass()?;
        self.timed(&[nanos])
    }

    /// Makes one pass and returns the nanoseconds it took.
    pub fn pass(&mut self) -> Result<u64, Stop> {
        let pass = (self.prepare)(&mut self.job)?;
        self.job.skip_unread_params()?;
        let before = self.meter().clocked;
        self.meter().start();
        let answer = pass();
        self.meter().stop();
        let nanos = (self.meter().clocked - before).as_nanos() as u64;
        self.job.finish_pass();
        match self.agreed.replace(answer) {
            Some(earlier) if earlier != answer => Err(Stop::Invalid(format!(
                "passes disagree: {earlier:?}, then {answer:?}"
            ))),
            _ => Ok(nanos),
        }
    }

    pub fn passes(&mut self, count: usize) -> Result<Vec<u64>, Stop> {
        (0..count).map(|_| self.pass()).collect()
    }

    pub fn passes_until(&mut self, end: Instant) -> Result<Vec<u64>, Stop> {
        let mut times = vec![self.pass()?];
        while (self.now)() < end {
            times.push(self.pass()?);
        }
        Ok(times)
    }

    fn passes_until_settled(&mut self) -> Result<Vec<u64>, Stop> {
        let length = self.job.request.warmup_least / WINDOWS;
        let start = (self.now)();
        let mut times = Vec::new();
        let mut earlier = f64::INFINITY;
        loop {
            let windows_over = ((self.now)() - start).div_duration_f64(length) as u32;
            let window = self.passes_until(start + length * (windows_over + 1))?;
            let latest = window.iter().sum::<u64>() as f64 / window.len() as f64;
            times.extend(window);
            let (elapsed, request) = ((self.now)() - start, &self.job.request);
            let settled = f64::max(latest / earlier, earlier / latest) <= 1.0 + TOLERANCE;
            let enough = elapsed >= request.warmup_least
                && times.len() >= request.warmup_passes
                && earlier.is_finite();
            if enough && (settled || elapsed >= request.warmup_most) {
                self.result["settled"] = json!(settled);
                return Ok(times);
            }
            earlier = latest;
        }
    }

    /// Comes just before the first timed pass, and [`Self::timed`] just after the last.
    pub fn start_timing(&mut self) {
        self.job.forget_warmup();
        *self.meter() = Meter::new(self.now);
        self.timed_from_ms = unix_ms();
    }

    pub fn timed(&mut self, times: &[u64]) -> Result<(), Stop> {
        self.result["timed_ms"] = json!([self.timed_from_ms, unix_ms()]);
        let answer = self.agreed.expect("a pass was made");
        self.result["ops"] = json!(answer.ops);
        self.result["checksum"] = json!(answer.checksum);
        self.result["pass_ns"] = json!(times);
        let meter = self.meter.lock().unwrap();
        meter.describe(&mut self.result, times.len() as f64);
        meter
            .publish_spans()
            .map_err(|error| Stop::Invalid(format!("cannot write HANDOFF_SPANS: {error}")))
    }

    fn meter(&self) -> MutexGuard<'_, Meter> {
        self.meter.lock().unwrap()
    }
}

fn unix_ms() -> u64 {
    unix_time().as_millis() as u64
}
