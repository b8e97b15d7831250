//! The ends of each kind of channel under one name, so that a family is written once. Each use is
//! compiled for its own kind, so nothing is chosen while the clock runs.

use std::fmt::Debug;
use std::future::ready;

use harness::Stop;
use tokio::sync::mpsc;

/// The most messages that the batch tweak takes for each wait.
pub const BATCH: usize = 256;

pub fn no_rendezvous() -> Stop {
    Stop::Skipped("neither Tokio's channel nor async-channel has capacity 0".into())
}

pub trait Tx: Clone + Send + Sync + 'static {
    type Closed: Debug + Send;

    /// The library's own future: an `async fn` around it would slow every send.
    fn put(&self, message: u64) -> impl Future<Output = Result<(), Self::Closed>> + Send;
}

pub trait Rx: Send + 'static {
    type Taken: Taken;

    /// The library's own future, as with [`Tx::put`].
    fn take(&mut self) -> impl Future<Output = Self::Taken> + Send;

    /// Waits as `take` does, and adds up to [`BATCH`] messages to an empty batch. Says how many.
    fn take_batch(&mut self, batch: &mut Vec<u64>) -> impl Future<Output = usize> + Send;
}

pub trait Taken: Send {
    /// The message, or nothing when the senders are gone and the channel is empty.
    fn message(self) -> Option<u64>;
}

impl Taken for Option<u64> {
    fn message(self) -> Option<u64> {
        self
    }
}

impl<Closed: Send> Taken for Result<u64, Closed> {
    fn message(self) -> Option<u64> {
        self.ok()
    }
}

macro_rules! waiting_tx {
    ($sender:ty, $closed:ty) => {
        impl Tx for $sender {
            type Closed = $closed;

            fn put(&self, message: u64) -> impl Future<Output = Result<(), $closed>> {
                self.send(message)
            }
        }
    };
}

waiting_tx!(mpsc::Sender<u64>, mpsc::error::SendError<u64>);
waiting_tx!(async_channel::Sender<u64>, async_channel::SendError<u64>);
waiting_tx!(kanal::AsyncSender<u64>, kanal::SendError);

impl Tx for mpsc::UnboundedSender<u64> {
    type Closed = mpsc::error::SendError<u64>;

    fn put(&self, message: u64) -> impl Future<Output = Result<(), Self::Closed>> {
        ready(self.send(message))
    }
}

macro_rules! tokio_rx {
    ($($receiver:ty),+) => {$(
        impl Rx for $receiver {
            type Taken = Option<u64>;

            fn take(&mut self) -> impl Future<Output = Option<u64>> {
                self.recv()
            }

            fn take_batch(&mut self, batch: &mut Vec<u64>) -> impl Future<Output = usize> {
                self.recv_many(batch, BATCH)
            }
        }
    )+};
}

tokio_rx!(mpsc::Receiver<u64>, mpsc::UnboundedReceiver<u64>);

impl Rx for async_channel::Receiver<u64> {
    type Taken = Result<u64, async_channel::RecvError>;

    fn take(&mut self) -> impl Future<Output = Self::Taken> {
        self.recv()
    }

    async fn take_batch(&mut self, batch: &mut Vec<u64>) -> usize {
        fill(batch, self.recv().await.ok(), || self.try_recv().ok())
    }
}

impl Rx for kanal::AsyncReceiver<u64> {
    type Taken = Result<u64, kanal::ReceiveError>;

    fn take(&mut self) -> impl Future<Output = Self::Taken> {
        self.recv()
    }

    // kanal's drain_into has no limit, so it would take larger batches than the others may.
    async fn take_batch(&mut self, batch: &mut Vec<u64>) -> usize {
        fill(batch, self.recv().await.ok(), || {
            self.try_recv().ok().flatten()
        })
    }
}

fn fill(batch: &mut Vec<u64>, first: Option<u64>, queued: impl FnMut() -> Option<u64>) -> usize {
    if let Some(first) = first {
        batch.push(first);
        batch.extend(std::iter::from_fn(queued).take(BATCH - 1));
    }
    batch.len()
}
