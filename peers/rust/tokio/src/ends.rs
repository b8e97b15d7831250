//! The ends of each kind of channel under one name, so that a family is written once. Each use is
//! compiled for its own kind, so nothing is chosen while the clock runs.

use harness::Stop;
use tokio::sync::mpsc;

/// The most messages that the batch tweak takes for each wait.
pub const BATCH: usize = 256;

pub fn no_rendezvous() -> Stop {
    Stop::Skipped("neither Tokio's channel nor async-channel has capacity 0".into())
}

pub trait Tx: Clone + Send + Sync + 'static {
    fn put(&self, message: u64) -> impl Future<Output = ()> + Send;
}

pub trait Rx: Send + 'static {
    /// The next message, or nothing when the senders are gone and the channel is empty.
    fn take(&mut self) -> impl Future<Output = Option<u64>> + Send;

    /// Waits as `take` does, and adds up to [`BATCH`] messages to an empty batch. Says how many.
    fn take_batch(&mut self, batch: &mut Vec<u64>) -> impl Future<Output = usize> + Send;
}

macro_rules! waiting_tx {
    ($($sender:ty),+) => {$(
        impl Tx for $sender {
            async fn put(&self, message: u64) {
                self.send(message).await.expect("a receiver is left");
            }
        }
    )+};
}

waiting_tx!(
    mpsc::Sender<u64>,
    async_channel::Sender<u64>,
    kanal::AsyncSender<u64>
);

impl Tx for mpsc::UnboundedSender<u64> {
    async fn put(&self, message: u64) {
        self.send(message).expect("a receiver is left");
    }
}

macro_rules! tokio_rx {
    ($($receiver:ty),+) => {$(
        impl Rx for $receiver {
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
    async fn take(&mut self) -> Option<u64> {
        self.recv().await.ok()
    }

    async fn take_batch(&mut self, batch: &mut Vec<u64>) -> usize {
        fill(batch, self.take().await, || self.try_recv().ok())
    }
}

impl Rx for kanal::AsyncReceiver<u64> {
    async fn take(&mut self) -> Option<u64> {
        self.recv().await.ok()
    }

    // kanal's drain_into has no limit, so it would take larger batches than the others may.
    async fn take_batch(&mut self, batch: &mut Vec<u64>) -> usize {
        fill(batch, self.take().await, || self.try_recv().ok().flatten())
    }
}

fn fill(batch: &mut Vec<u64>, first: Option<u64>, queued: impl FnMut() -> Option<u64>) -> usize {
    if let Some(first) = first {
        batch.push(first);
        batch.extend(std::iter::from_fn(queued).take(BATCH - 1));
    }
    batch.len()
}
