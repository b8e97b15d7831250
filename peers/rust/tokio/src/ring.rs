//! The channel of `lib/tuned/Channel.java`, for tasks: it buffers exactly its capacity, whoever
//! finds a peer waiting completes the peer's operation too, and a batch is taken under one lock.
//!
//! An operation that has begun to wait must be polled to its end, by the same task. So [`select`]
//! does not race two receives: it is only told that a ring has changed, and tries them again.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::mem::{replace, take};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::spin::SpinGuarded;

/// A larger ring grows as it fills, so that an unbounded one is not large from the start.
const MOST_SLOTS_AT_FIRST: usize = 4096;

struct Ring<M> {
    buffer: VecDeque<M>,
    capacity: usize,
    /// What each end holds while it waits: a sender's message, or the one a receiver was handed.
    hands: Vec<Option<M>>,
    senders: VecDeque<Waiter>,
    receivers: VecDeque<Waiter>,
    select: Option<Waker>,
    open_senders: usize,
}

struct Waiter {
    hand: usize,
    waker: Waker,
}

struct End<M> {
    ring: Arc<SpinGuarded<Ring<M>>>,
    hand: usize,
}

/// The ring closes when the last of these is dropped.
pub struct Sender<M>(End<M>);

pub struct Receiver<M> {
    end: End<M>,
    /// Senders to wake once the lock is left. It is kept so that no receive allocates.
    served: Vec<Waker>,
}

/// At capacity 0 it is a rendezvous, and at `usize::MAX` its senders never wait.
pub fn channel<M>(capacity: usize) -> (Sender<M>, Receiver<M>) {
    let ring = Arc::new(SpinGuarded::new(Ring {
        buffer: VecDeque::with_capacity(capacity.min(MOST_SLOTS_AT_FIRST)),
        capacity,
        hands: Vec::new(),
        senders: VecDeque::new(),
        receivers: VecDeque::new(),
        select: None,
        open_senders: 0,
    }));
    (Sender::of(&ring), Receiver::of(&ring))
}

impl<M> End<M> {
    fn of(ring: &Arc<SpinGuarded<Ring<M>>>) -> Self {
        let hand = ring.with(|ring| {
            ring.hands.push(None);
            ring.hands.len() - 1
        });
        let ring = ring.clone();
        Self { ring, hand }
    }
}

impl<M> Sender<M> {
    fn of(ring: &Arc<SpinGuarded<Ring<M>>>) -> Self {
        ring.with(|ring| ring.open_senders += 1);
        Self(End::of(ring))
    }

    #[inline]
    pub fn poll_send(&mut self, context: &Context, unsent: &mut Option<M>) -> Poll<()> {
        let hand = self.0.hand;
        let (done, peer) = self.0.ring.with(|ring| {
            let Some(message) = unsent.take() else {
                return (ring.hands[hand].is_none(), None);
            };
            if let Some(receiver) = ring.receivers.pop_front() {
                ring.hands[receiver.hand] = Some(message);
                return (true, Some(receiver.waker));
            }
            let has_room = ring.buffer.len() < ring.capacity;
            if has_room {
                ring.buffer.push_back(message);
            } else {
                ring.hands[hand] = Some(message);
                let waker = context.waker().clone();
                ring.senders.push_back(Waiter { hand, waker });
            }
            (has_room, ring.select.take())
        });
        if let Some(peer) = peer {
            peer.wake();
        }
        if done { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl<M> Clone for Sender<M> {
    fn clone(&self) -> Self {
        Self::of(&self.0.ring)
    }
}

impl<M> Drop for Sender<M> {
    fn drop(&mut self) {
        let waiting = self.0.ring.with(|ring| {
            ring.open_senders -= 1;
            (ring.open_senders == 0).then(|| (take(&mut ring.receivers), ring.select.take()))
        });
        if let Some((receivers, select)) = waiting {
            let wakers = receivers.into_iter().map(|receiver| receiver.waker);
            wakers.chain(select).for_each(Waker::wake);
        }
    }
}

impl<M> Receiver<M> {
    fn of(ring: &Arc<SpinGuarded<Ring<M>>>) -> Self {
        Self {
            end: End::of(ring),
            served: Vec::new(),
        }
    }

    /// Waits for a message, then takes as many as are ready, up to `room`. Returns how many, which
    /// is 0 only once the ring is closed and empty.
    #[inline]
    pub fn drain(&mut self, into: &mut impl Sink<M>, room: usize) -> impl Future<Output = usize> {
        let mut waiting = false;
        poll_fn(move |context| self.poll_drain(context, &mut waiting, into, room))
    }

    /// `waiting` is false at an operation's first poll, and is kept between its polls.
    #[inline]
    pub fn poll_drain(
        &mut self,
        context: &Context,
        waiting: &mut bool,
        into: &mut impl Sink<M>,
        room: usize,
    ) -> Poll<usize> {
        let hand = self.end.hand;
        self.taking(|ring, served| {
            if let Some(message) = ring.hands[hand].take() {
                into.add(message);
                return Poll::Ready(1);
            }
            let taken = ring.take(into, room, served);
            if taken.is_pending() && !replace(waiting, true) {
                let waker = context.waker().clone();
                ring.receivers.push_back(Waiter { hand, waker });
            }
            taken
        })
    }

    fn poll_or_watch(&mut self, context: &Context, into: &mut Vec<M>, room: usize) -> Poll<usize> {
        self.taking(|ring, served| {
            let taken = ring.take(into, room, served);
            if taken.is_pending() {
                ring.select.get_or_insert_with(|| context.waker().clone());
            }
            taken
        })
    }

    #[inline]
    fn taking<R>(&mut self, action: impl FnOnce(&mut Ring<M>, &mut Vec<Waker>) -> R) -> R {
        let result = self.end.ring.with(|ring| action(ring, &mut self.served));
        while let Some(sender) = self.served.pop() {
            sender.wake();
        }
        result
    }
}

impl<M> Clone for Receiver<M> {
    fn clone(&self) -> Self {
        Self::of(&self.end.ring)
    }
}

impl<M> Ring<M> {
    /// Does what `room` receives would: the buffer first, then the senders waiting behind it.
    #[inline]
    fn take(
        &mut self,
        into: &mut impl Sink<M>,
        room: usize,
        served: &mut Vec<Waker>,
    ) -> Poll<usize> {
        let mut taken = room.min(self.buffer.len());
        if taken > 0 {
            into.add_oldest(&mut self.buffer, taken);
        }
        while taken < room || self.buffer.len() < self.capacity {
            let Some(sender) = self.senders.pop_front() else {
                break;
            };
            let message = self.hands[sender.hand].take().expect("it waits with one");
            if taken < room {
                into.add(message);
                taken += 1;
            } else {
                self.buffer.push_back(message);
            }
            served.push(sender.waker);
        }
        if taken > 0 || self.open_senders == 0 {
            Poll::Ready(taken)
        } else {
            Poll::Pending
        }
    }
}

/// Where received messages go: a batch, or an `Option` for one.
pub trait Sink<M> {
    fn add(&mut self, message: M);

    fn add_oldest(&mut self, buffer: &mut VecDeque<M>, count: usize);
}

impl<M> Sink<M> for Vec<M> {
    fn add(&mut self, message: M) {
        self.push(message);
    }

    fn add_oldest(&mut self, buffer: &mut VecDeque<M>, count: usize) {
        if count == 1 {
            self.extend(buffer.pop_front());
        } else {
            self.extend(buffer.drain(..count));
        }
    }
}

impl<M> Sink<M> for Option<M> {
    fn add(&mut self, message: M) {
        *self = Some(message);
    }

    fn add_oldest(&mut self, buffer: &mut VecDeque<M>, _one: usize) {
        *self = buffer.pop_front();
    }
}

/// [`Receiver::drain`] on one ring that is ready, taking them in turn. Closed rings leave `open`,
/// and it returns 0 once none is left.
pub fn select<M>(
    open: &mut VecDeque<Receiver<M>>,
    into: &mut Vec<M>,
    room: usize,
) -> impl Future<Output = usize> {
    poll_fn(move |context| {
        for _ in 0..open.len() {
            match open[0].poll_or_watch(context, into, room) {
                Poll::Ready(0) => drop(open.pop_front()),
                Poll::Ready(taken) => {
                    open.rotate_left(1);
                    return Poll::Ready(taken);
                }
                Poll::Pending => open.rotate_left(1),
            }
        }
        if open.is_empty() {
            Poll::Ready(0)
        } else {
            Poll::Pending
        }
    })
}
