//! Which channel the tweaks ask for.

use harness::{Capacity, Job, Stop};

use crate::ring;

pub enum Kind {
    Stock,
    Kanal,
    Ring,
}

impl Kind {
    pub fn of(job: &mut Job) -> Result<Self, Stop> {
        match (job.tweak("kanal"), job.tweak("ring")) {
            (false, false) => Ok(Self::Stock),
            (true, false) => Ok(Self::Kanal),
            (false, true) => Ok(Self::Ring),
            _ => Err(Stop::Skipped(
                "kanal and ring are each a channel: choose one".into(),
            )),
        }
    }
}

pub fn no_rendezvous() -> Stop {
    Stop::Skipped("neither Tokio's channel nor async-channel has capacity 0".into())
}

pub fn ring_of<M>(capacity: Capacity) -> (ring::Sender<M>, ring::Receiver<M>) {
    ring::channel(match capacity {
        Capacity::Slots(slots) => slots,
        Capacity::Unbounded => usize::MAX,
    })
}

/// Calls `pass(job, make)`, where `make` gives a channel for one receiver. It is a macro because
/// each kind has types of its own, for which `pass` is compiled afresh.
macro_rules! with_channels {
    ($job:ident, $capacity:expr, $pass:expr) => {{
        use harness::Capacity::{Slots, Unbounded};
        use tokio::sync::mpsc;
        use $crate::kinds::{Kind, no_rendezvous, ring_of};
        match (Kind::of($job)?, $capacity) {
            (Kind::Stock, Slots(0)) => Err(no_rendezvous()),
            (Kind::Stock, Slots(slots)) => Ok($pass($job, || mpsc::channel(slots))),
            (Kind::Stock, Unbounded) => Ok($pass($job, mpsc::unbounded_channel)),
            (Kind::Kanal, Slots(slots)) => Ok($pass($job, || kanal::bounded_async(slots))),
            (Kind::Kanal, Unbounded) => Ok($pass($job, kanal::unbounded_async)),
            (Kind::Ring, capacity) => Ok($pass($job, || ring_of(capacity))),
        }
    }};
}

pub(crate) use with_channels;
