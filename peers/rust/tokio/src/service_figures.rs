//! The service model's waits and backlog, as on the JVM.

use std::f64::consts::PI;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use harness::{Job, mix};

/// The 99th percentile of the standard normal distribution.
const Z_99: f64 = 2.3263478740408408;

/// How long downstream calls take: log-normal, and the same series in every language.
pub struct Waits {
    median: Duration,
    spread: f64,
    seed: u64,
    calls: AtomicU64,
    drawn_nanos: AtomicU64,
    held_nanos: AtomicU64,
}

impl Waits {
    pub fn new(job: &mut Job, seed: u64) -> Self {
        let median = job.time("wait", "50ms");
        let spread = match job.param("wait-p99") {
            None | Some("fixed") => 0.0,
            Some(_) => job.time("wait-p99", "").div_duration_f64(median).ln() / Z_99,
        };
        Self {
            median,
            spread,
            seed,
            calls: AtomicU64::new(0),
            drawn_nanos: AtomicU64::new(0),
            held_nanos: AtomicU64::new(0),
        }
    }

    /// For the next call that gets a slot.
    pub fn next(&self) -> Duration {
        let key = (self.seed << 40).wrapping_add(2 * self.calls.fetch_add(1, Relaxed));
        let mut nanos = self.median.as_nanos() as u64;
        if self.spread > 0.0 {
            let normal = (-2.0 * uniform(key).ln()).sqrt() * (2.0 * PI * uniform(key + 1)).cos();
            nanos = 1000 * (nanos as f64 * (self.spread * normal).exp() / 1000.0).round() as u64;
        }
        self.drawn_nanos.fetch_add(nanos, Relaxed);
        Duration::from_nanos(nanos)
    }

    pub fn held(&self, time: Duration) {
        self.held_nanos.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    pub fn report(&self, job: &mut Job, slot_nanos: f64) {
        let [held, drawn, calls] =
            [&self.held_nanos, &self.drawn_nanos, &self.calls].map(|sum| sum.load(Relaxed) as f64);
        // Time beyond the waits is the scheduler's.
        job.metric("slots_busy_pct", 100.0 * held.min(drawn) / slot_nanos);
        job.metric("slots_held_pct", 100.0 * held / slot_nanos);
        job.metric("mean_wait_ns", drawn / calls.max(1.0));
    }
}

fn uniform(key: u64) -> f64 {
    ((mix(key, 1) >> 11) + 1) as f64 / (1u64 << 53) as f64
}

/// The latencies of each quarter of the requests.
#[derive(Default)]
pub struct Backlog([Quarter; 4]);

#[derive(Default)]
struct Quarter {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Quarter {
    fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    fn variance_of_mean(&self) -> f64 {
        let size = self.count.max(1.0);
        (self.squares / size - self.mean().powi(2)).max(0.0) / size
    }
}

impl Backlog {
    pub fn record(&mut self, index: u64, offered: u64, latency: Duration) {
        let (quarter, nanos) = (
            &mut self.0[(4 * index / offered) as usize],
            latency.as_nanos() as f64,
        );
        quarter.count += 1.0;
        quarter.sum += nanos;
        quarter.squares += nanos * nanos;
    }

    pub fn report(&self, job: &mut Job, offered: u64, span: Duration) {
        let [_, second, _, last] = &self.0;
        let noise = (second.variance_of_mean() + last.variance_of_mean()).sqrt();
        let rise = (last.mean() - second.mean() - 2.0 * noise).max(0.0);
        let total: f64 = self.0.iter().map(|quarter| quarter.sum).sum();
        job.metric("backlog_growth_pct", 200.0 * rise / span.as_nanos() as f64);
        job.metric("mean_latency_ns", total / offered as f64);
    }
}
