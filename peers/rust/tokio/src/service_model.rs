//! One pass of the service model, as on the JVM.

use std::hint::black_box;
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::{Answer, Job, Latencies, mix};

use crate::openloop_schedule::sleep_until;
use crate::service_figures::{Backlog, Waits};

pub struct Service {
    pub fanout: usize,
    pub pool: usize,
    pub waits: Waits,
    allocate: usize,
    hold: usize,
    span: Duration,
    offered: u64,
    seed: u64,
    steps: usize,
    limit: u64,
    deadline: Duration,
    latencies: Latencies,
    lag: Latencies,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    ended: Answer,
    backlog: Backlog,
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
    memory: Vec<Piece>,
}

/// A request's memory comes in pieces, as it would in objects.
type Piece = Box<[u8]>;

const PIECE_BYTES: usize = 256;

/// Counts the time for which a slot is held, even by a call that is aborted.
pub struct HeldSlot<'a>(&'a Service, Instant);

impl Drop for HeldSlot<'_> {
    fn drop(&mut self) {
        self.0.waits.held(self.1.elapsed());
    }
}

impl Service {
    /// Reads every parameter of the family.
    pub fn new(job: &mut Job) -> Arc<Self> {
        // Only a pool of OS threads has handlers.
        job.param("handlers");
        let seed = job.count("seed", 1, 0) as u64;
        let service = Arc::new(Self {
            fanout: job.count("fanout", 3, 0),
            pool: job.count("pool", 2000, 1),
            waits: Waits::new(job, seed),
            allocate: job.count("allocate", 0, 0),
            hold: job.count("hold", 0, 0),
            span: Duration::from_millis(job.size),
            offered: (job.size * job.count("rate", 1000, 1) as u64).div_ceil(1000),
            seed,
            steps: job.count("steps", 0, 0),
            limit: job.count("limit", 10_000, 1) as u64,
            deadline: job.time("deadline", "1s"),
            latencies: job.latencies.clone(),
            lag: Latencies::default(),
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
                handler(Arrival {
                    deadline,
                    index,
                    memory: Vec::new(),
                });
            }
        }
        while self.books.lock().unwrap().in_flight > 0 {
            sleep(Duration::from_millis(1));
        }
        let mut books = self.books.lock().unwrap();
        books.pass_took = start.elapsed();
        books.ended
    }

    /// Allocates and computes, unless the deadline is already past. Returns whether it did.
    pub fn compute(&self, request: &mut Arrival) -> bool {
        let in_time = Instant::now() < request.deadline;
        if in_time {
            drop(pieces(self.allocate));
            request.memory = pieces(self.hold);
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
        books.backlog.record(request.index, self.offered, took);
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
            books.backlog.record(index, self.offered, self.deadline);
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
        job.metric("completed", books.completed as f64);
        job.metric("timed_out", books.timed_out as f64);
        job.metric("shed", books.shed as f64);
        job.metric("most_alive", books.most_in_flight as f64);
        job.metric("lag_p99_ns", self.lag.p99() as f64);
        let slot_nanos = self.pool as f64 * books.pass_took.as_nanos() as f64;
        self.waits.report(job, slot_nanos);
        books.backlog.report(job, self.offered, self.span);
    }
}

fn pieces(bytes: usize) -> Vec<Piece> {
    let count = bytes.div_ceil(PIECE_BYTES);
    black_box((0..count).map(|_| Piece::from([0; PIECE_BYTES])).collect())
}

/// The gaps between Poisson arrivals, with a mean of 1.
fn gaps(mut state: u64) -> impl Iterator<Item = f64> {
    std::iter::repeat_with(move || {
        state = mix(state, 1);
        -(((state >> 11) + 1) as f64 / (1u64 << 53) as f64).ln()
    })
}
