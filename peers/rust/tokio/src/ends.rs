//! The ends of each kind of channel under one name, so that a family is written once. Each use is
//! compiled for its own kind, so nothing is chosen while the clock runs.

use std::fmt::Debug;
use std::future::ready;

use harness::{Message, Stop};
use tokio::sync::mpsc;

/// The most messages that the batch tweak takes for each wait.
pub const BATCH: usize = 256;

pub fn no_rendezvous() -> Stop {
    Stop::Skipped("neither Tokio's channel nor async-channel has capacity 0".into())
}

pub trait Tx<M = u64>: Clone + Send + Sync + 'static {
    type Closed: Debug + Send;

    /// The library's own future: an `async fn` around it would slow every send.
    fn put(&self, message: M) -> impl Future<Output = Result<(), Self::Closed>> + Send;
}

pub trait Rx<M = u64>: Send + 'static {
    type Taken: Taken<M>;

    /// The library's own future, as with [`Tx::put`].
    fn take(&mut self) -> impl Future<Output = Self::Taken> + Send;

    /// Waits as `take` does, and adds up to [`BATCH`] messages to an empty batch. Says how many.
    fn take_batch(&mut self, batch: &mut Vec<M>) -> impl Future<Output = usize> + Send;
}

pub trait Taken<M>: Send {
    /// The message, or nothing when the senders are gone and the channel is empty.
    fn message(self) -> Option<M>;
}

impl<M: Send> Taken<M> for Option<M> {
    fn message(self) -> Option<M> {
        self
    }
}

impl<M: Send, Closed: Send> Taken<M> for Result<M, Closed> {
    fn message(self) -> Option<M> {
        self.ok()
    }
}

macro_rules! waiting_tx {
    ($sender:ty, $closed:ty) => {
        impl<M: Message> Tx<M> for $sender {
            type Closed = $closed;

            fn put(&self, message: M) -> impl Future<Output = Result<(), $closed>> {
                self.send(message)
            }
        }
    };
}

waiting_tx!(mpsc::Sender<M>, mpsc::error::SendError<M>);
waiting_tx!(async_channel::Sender<M>, async_channel::SendError<M>);
waiting_tx!(kanal::AsyncSender<M>, kanal::SendError);

impl<M: Message> Tx<M> for mpsc::UnboundedSender<M> {
    type Closed = mpsc::error::SendError<M>;

    fn put(&self, message: M) -> impl Future<Output = Result<(), Self::Closed>> {
        ready(self.send(message))
    }
}

macro_rules! tokio_rx {
    ($($receiver:ty),+) => {$(
        impl<M: Message> Rx<M> for $receiver {
            type Taken = Option<M>;

            fn take(&mut self) -> impl Future<Output = Option<M>> {
                self.recv()
            }

            fn take_batch(&mut self, batch: &mut Vec<M>) -> impl Future<Output = usize> {
                self.recv_many(batch, BATCH)
            }
        }
    )+};
}

tokio_rx!(mpsc::Receiver<M>, mpsc::UnboundedReceiver<M>);

impl<M: Message> Rx<M> for async_channel::Receiver<M> {
    type Taken = Result<M, async_channel::RecvError>;

    fn take(&mut self) -> impl Future<Output = Self::Taken> {
        self.recv()
    }

    async fn take_batch(&mut self, batch: &mut Vec<M>) -> usize {
        fill(batch, self.recv().await.ok(), || self.try_recv().ok())
    }
}

impl<M: Message> Rx<M> for kanal::AsyncReceiver<M> {
    type Taken = Result<M, kanal::ReceiveError>;

    fn take(&mut self) -> impl Future<Output = Self::Taken> {
        self.recv()
    }

    // kanal's drain_into has no limit, so it would take larger batches than the others may.
    async fn take_batch(&mut self, batch: &mut Vec<M>) -> usize {
        fill(batch, self.recv().await.ok(), || {
            self.try_recv().ok().flatten()
        })
    }
}

fn fill<M>(batch: &mut Vec<M>, first: Option<M>, queued: impl FnMut() -> Option<M>) -> usize {
    if let Some(first) = first {
        batch.push(first);
        batch.extend(std::iter::from_fn(queued).take(BATCH - 1));
    }
    batch.len()
}
