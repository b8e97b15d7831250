//! One pass of the service model, as on the JVM.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::{Answer, Job, Latencies, mix};

use crate::openloop_schedule::sleep_until;

pub struct Service {
    pub fanout: usize,
    pub pool: usize,
    pub wait: Duration,
    span: Duration,
    offered: u64,
    seed: u64,
    steps: usize,
    limit: u64,
    deadline: Duration,
    latencies: Latencies,
    lag: Latencies,
    slot_nanos: AtomicU64,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    ended: Answer,
    in_flight: u64,
    most_in_flight: u64,
    completed: u64,
    timed_out: u64,
    shed: u64,
    pass_took: Duration,
}

/// One request.
pub struct Arrival {
    pub deadline: Instant,
    index: u64,
}

/// Counts the time for which a slot is held, even by a call that is aborted.
pub struct HeldSlot<'a>(&'a Service, Instant);

impl Drop for HeldSlot<'_> {
    fn drop(&mut self) {
        // Time beyond the wait is the scheduler's.
        let held = self.1.elapsed().min(self.0.wait);
        self.0.slot_nanos.fetch_add(held.as_nanos() as u64, Relaxed);
    }
}

impl Service {
    /// Reads every parameter of the family.
    pub fn new(job: &mut Job) -> Arc<Self> {
        // Only a pool of OS threads has handlers.
        job.param("handlers");
        let service = Arc::new(Self {
            fanout: job.count("fanout", 3, 0),
            pool: job.count("pool", 200, 1),
            wait: job.time("wait", "20ms"),
            span: Duration::from_millis(job.size),
            offered: (job.size * job.count("rate", 1000, 1) as u64).div_ceil(1000),
            seed: job.count("seed", 1, 0) as u64,
            steps: job.count("steps", 0, 0),
            limit: job.count("limit", 10_000, 1) as u64,
            deadline: job.time("deadline", "1s"),
            latencies: job.latencies.clone(),
            lag: Latencies::default(),
            slot_nanos: AtomicU64::new(0),
            books: Mutex::default(),
        });
        let seen = service.clone();
        job.after_pass(move |job| seen.report(job));
        service
    }

    /// Hands each request to the handler when it is due, from this OS thread, and waits until all
    /// have ended. The handler only starts a task.
    pub fn offer(&self, handler: impl Fn(Arrival)) -> Answer {
        let total: f64 = gaps(self.seed).take(self.offered as usize + 1).sum();
        let (start, mut sum) = (Instant::now(), 0.0);
        for (index, gap) in (0..self.offered).zip(gaps(self.seed)) {
            sum += gap;
            let due = start + self.span.mul_f64(sum / total);
            self.lag.record(sleep_until(due) - due);
            if self.admit(index) {
                let deadline = due + self.deadline;
                handler(Arrival { deadline, index });
            }
        }
        while self.books.lock().unwrap().in_flight > 0 {
            sleep(Duration::from_millis(1));
        }
        let mut books = self.books.lock().unwrap();
        books.pass_took = start.elapsed();
        books.ended
    }

    /// Does the CPU work, unless the deadline is already past. Returns whether it did.
    pub fn compute(&self, request: &Arrival) -> bool {
        let in_time = Instant::now() < request.deadline;
        if in_time {
            black_box(mix(request.index, self.steps));
        }
        in_time
    }

    pub fn hold_slot(&self) -> HeldSlot<'_> {
        HeldSlot(self, Instant::now())
    }

    /// A request that is answered after its deadline has timed out too.
    pub fn end(&self, request: Arrival, answered: bool) {
        let took = (request.deadline - self.deadline).elapsed();
        self.latencies.record(took);
        let mut books = self.books.lock().unwrap();
        if answered && took <= self.deadline {
            books.completed += 1;
        } else {
            books.timed_out += 1;
        }
        books.ended += Answer::one(request.index);
        books.in_flight -= 1;
    }

    fn admit(&self, index: u64) -> bool {
        let mut books = self.books.lock().unwrap();
        if books.in_flight == self.limit {
            books.shed += 1;
            books.ended += Answer::one(index);
            self.latencies.record(self.deadline);
            return false;
        }
        books.in_flight += 1;
        books.most_in_flight = books.most_in_flight.max(books.in_flight);
        true
    }

    fn report(&self, job: &mut Job) {
        let books = self.books.lock().unwrap();
        let per_slot = self.slot_nanos.load(Relaxed) / self.pool as u64;
        let slots_busy = per_slot * 100 / books.pass_took.as_nanos() as u64;
        job.metric("completed", books.completed as f64);
        job.metric("timed_out", books.timed_out as f64);
        job.metric("shed", books.shed as f64);
        job.metric("most_alive", books.most_in_flight as f64);
        job.metric("lag_p99_ns", self.lag.p99() as f64);
        job.metric("slots_busy_pct", slots_busy as f64);
    }
}

/// The gaps between Poisson arrivals, with a mean of 1.
fn gaps(mut state: u64) -> impl Iterator<Item = f64> {
    std::iter::repeat_with(move || {
        state = mix(state, 1);
        -(((state >> 11) + 1) as f64 / (1u64 << 53) as f64).ln()
    })
}
