package lib.tuned.forks;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import lib.tuned.Handles;
import lib.tuned.Nullable;

/**
 * One worker's forks that have not been joined, newest last. A fork is a few plain stores. Only the
 * oldest is on offer to thieves, as a task, and when that is taken the worker's next fork or join
 * offers another. This is the private deque of Acar, Chargueraud and Rainey (2013), with an offer
 * that is made before it is asked for.
 *
 * <p>Join in the reverse order of forking, and let an exception pass up to the {@link Pool}:
 *
 * {@snippet :
 * static final Body<String, Long> FIB = (forks, unused, n, also) -> fib(forks, n);
 *
 * static long fib(Forks forks, long n) {
 *   if (n < 2) {
 *     return n;
 *   }
 *   forks.fork(FIB, "", n - 1, 0);
 *   long second = fib(forks, n - 2);
 *   return second + (forks.takeBack() ? fib(forks, n - 1) : forks.awaitStolen(FIB));
 * }
 * }
 */
@SuppressWarnings("unchecked") // A body is stored and run with the item that came with it.
public final class Forks {
  private static final VarHandle OFFER =
      Handles.field(MethodHandles.lookup(), "offer", Offer.class);
  private static final int FIRST_SLOTS = 64;

  private final Pool pool;

  // Plain: only its worker touches them.
  private Slot[] slots = {};
  private int depth;

  /** How many of the oldest forks have been offered. All but the last of them were taken. */
  private int offered;

  private @Nullable Offer stolen;

  /** Only its worker fills it, with release order; it and thieves race to empty it. */
  private volatile @Nullable Offer offer;

  private static final class Slot {
    @Nullable Body<?, ?> body;
    @Nullable Object item;
    long first;
    long second;
    @Nullable Offer offer;
  }

  Forks(Pool pool) {
    this.pool = pool;
  }

  /** Notes work that another worker may do before the caller comes back for it. */
  @SuppressWarnings("ReferenceEquality") // Storing a reference costs a collector's barrier.
  public <I> void fork(Body<I, ?> body, I item, long first, long second) {
    int place = depth;
    if (place >= slots.length) {
      grow();
    }
    Slot slot = slots[place];
    if (slot.body != body) {
      slot.body = Objects.requireNonNull(body);
    }
    if (slot.item != item) {
      slot.item = item;
    }
    slot.first = first;
    slot.second = second;
    depth = place + 1;
    if (OFFER.getOpaque(this) == null) {
      offerOldest();
    }
  }

  /**
   * Joins the newest fork. If it returns true, nobody took it, and the caller does the work with a
   * plain call. Otherwise the caller's next step is {@link #awaitStolen}.
   */
  public boolean takeBack() {
    int place = depth - 1;
    if (place < offered) {
      return takeBackOffered();
    }
    depth = place;
    if (OFFER.getOpaque(this) == null && offered < place) {
      offerOldest();
    }
    return true;
  }

  /** Steals other work until the thief is done, and returns or throws what the body did. */
  @SuppressWarnings({"NullAway", "ReferenceEquality"}) // It is null only if the body returned that.
  public <R> R awaitStolen(Body<?, R> body) {
    Offer awaited = stolen;
    if (awaited == null || awaited.body != body) {
      throw new IllegalStateException("the latest join found no stolen fork of this body");
    }
    stolen = null;
    pool.helpUntil(awaited::isDone, this);
    return (R) awaited.outcome();
  }

  int depth() {
    return depth;
  }

  @Nullable
  Offer steal() {
    return offer == null ? null : (Offer) OFFER.getAndSet(this, null);
  }

  /** Drops the forks that a failed body left, waits for the stolen ones, and lets go of items. */
  void unwindTo(int kept) {
    while (depth > kept) {
      depth = Math.max(kept, Math.min(depth, offered));
      if (depth > kept && !takeBackOffered()) {
        pool.helpUntil(Objects.requireNonNull(stolen)::isDone, this);
      }
    }
    stolen = null;
    for (int place = depth; place < slots.length && slots[place].body != null; place++) {
      slots[place].body = null;
      slots[place].item = null;
    }
  }

  @SuppressWarnings("NullAway") // A slot below the depth is filled.
  private void offerOldest() {
    Slot slot = slots[offered];
    slot.offer = new Offer((Body<Object, ?>) slot.body, slot.item, slot.first, slot.second);
    offered++;
    OFFER.setRelease(this, slot.offer);
  }

  private boolean takeBackOffered() {
    if (depth == 0) {
      throw new IllegalStateException("there is no fork to join");
    }
    offered = --depth;
    Offer own = slots[depth].offer;
    slots[depth].offer = null;
    stolen = OFFER.compareAndSet(this, own, null) ? null : own;
    return stolen == null;
  }

  private void grow() {
    Slot[] larger = Arrays.copyOf(slots, Math.max(FIRST_SLOTS, 2 * slots.length));
    for (int place = slots.length; place < larger.length; place++) {
      larger[place] = new Slot();
    }
    slots = larger;
  }
}
