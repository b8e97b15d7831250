//! The ends of each kind of channel under one name, so that a family is written once. Each use is
//! compiled for its own kind, so nothing is chosen while the clock runs.

use std::convert::Infallible;
use std::fmt::Debug;
use std::future::{poll_fn, ready};

use harness::Message;
use tokio::sync::mpsc;

use crate::ring;

/// The most messages that the batch tweak takes for each wait.
pub const BATCH: usize = 256;

pub trait Tx<M = u64>: Clone + Send + Sync + 'static {
    type Closed: Debug + Send;

    /// The library's own future: an `async fn` around it would slow every send.
    fn put(&mut self, message: M) -> impl Future<Output = Result<(), Self::Closed>> + Send;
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

            fn put(&mut self, message: M) -> impl Future<Output = Result<(), $closed>> {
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

    fn put(&mut self, message: M) -> impl Future<Output = Result<(), Self::Closed>> {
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

impl<M: Message> Tx<M> for ring::Sender<M> {
    type Closed = Infallible;

    fn put(&mut self, message: M) -> impl Future<Output = Result<(), Infallible>> {
        let mut unsent = Some(message);
        poll_fn(move |context| self.poll_send(context, &mut unsent).map(Ok))
    }
}

impl<M: Message> Rx<M> for ring::Receiver<M> {
    type Taken = Option<M>;

    fn take(&mut self) -> impl Future<Output = Option<M>> {
        let mut waiting = false;
        poll_fn(move |context| {
            let mut message = None;
            let taken = self.poll_drain(context, &mut waiting, &mut message, 1);
            taken.map(|_| message)
        })
    }

    fn take_batch(&mut self, batch: &mut Vec<M>) -> impl Future<Output = usize> {
        self.drain(batch, BATCH)
    }
}

fn fill<M>(batch: &mut Vec<M>, first: Option<M>, queued: impl FnMut() -> Option<M>) -> usize {
    if let Some(first) = first {
        batch.push(first);
        batch.extend(std::iter::from_fn(queued).take(BATCH - 1));
    }
    batch.len()
}
