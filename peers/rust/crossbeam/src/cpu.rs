//! A pool with a thread for each CPU steals chunks of pure computation from one shared deque.
//! No chunk makes another, so the threads need no deques of their own.

use std::sync::{Arc, OnceLock};
use std::thread;

use crossbeam_channel::{Receiver as Rx, Sender as Tx, unbounded};
use crossbeam_deque::{Injector, Steal};
use families::cpu::{self, compute};
use harness::{Answer, Job, Pass, Share, Stop};

static POOL: OnceLock<Pool> = OnceLock::new();

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let pool = POOL.get_or_init(|| Pool::start(job.threads()));
    let chunks = cpu::chunks(job.size);
    Ok(Box::new(|| pool.run(chunks)))
}

struct Pool {
    threads: usize,
    chunks: Arc<Injector<Share>>,
    wake: Tx<()>,
    answers: Rx<Answer>,
}

impl Pool {
    fn start(threads: usize) -> Self {
        let chunks = Arc::new(Injector::new());
        let ((wake, woken), (report, answers)) = (unbounded(), unbounded());
        for _ in 0..threads {
            let (chunks, woken, report) = (chunks.clone(), woken.clone(), report.clone());
            thread::spawn(move || {
                for () in woken {
                    report.send(steal_all(&chunks)).expect("the pool lives on");
                }
            });
        }
        Self {
            threads,
            chunks,
            wake,
            answers,
        }
    }

    fn run(&self, chunks: Vec<Share>) -> Answer {
        for chunk in chunks {
            self.chunks.push(chunk);
        }
        for _ in 0..self.threads {
            self.wake.send(()).expect("the threads live on");
        }
        self.answers.iter().take(self.threads).sum()
    }
}

fn steal_all(chunks: &Injector<Share>) -> Answer {
    let mut total = Answer::default();
    loop {
        match chunks.steal() {
            Steal::Success(chunk) => total += compute(chunk),
            Steal::Retry => {}
            Steal::Empty => return total,
        }
    }
}
