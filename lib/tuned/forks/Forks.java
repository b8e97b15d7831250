package lib.tuned.forks;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import lib.tuned.Handles;
import lib.tuned.Nullable;

/**
 * One worker's forks that have not been joined, newest last. A fork is a few plain stores. Only the
 * oldest are on offer to thieves, as tasks: one for each idle worker, and at least one. When one is
 * taken, the worker's next fork or join offers another. This is the private deque of Acar,
 * Chargueraud and Rainey (2013), with offers that are made before they are asked for.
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
  private static final VarHandle ON_OFFER =
      Handles.field(MethodHandles.lookup(), "onOffer", int.class);
  private static final int FIRST_SLOTS = 64;

  private final Pool pool;

  // Plain: only its worker touches them.
  private Slot[] slots = {};
  private int depth;

  /** How many of the oldest forks have been offered, and perhaps taken. */
  private int offered;

  private int enoughOffers = 1;

  private @Nullable Offer stolen;

  /** Its worker adds and takes back at the end, and thieves take from the front. */
  private final Deque<Offer> offers = new ConcurrentLinkedDeque<>();

  /** Their number, which may lag. Every fork reads it. */
  private volatile int onOffer;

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
    if (needsOffers()) {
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
    if (needsOffers() && offered < place) {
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
    pool.helpInJoin(awaited::isDone, this);
    return (R) awaited.outcome();
  }

  int depth() {
    return depth;
  }

  @Nullable
  Offer steal() {
    return onOffer == 0 ? null : counted(offers.pollFirst());
  }

  /** Drops the forks that a failed body left, waits for the stolen ones, and lets go of items. */
  void unwindTo(int kept) {
    while (depth > kept) {
      depth = Math.max(kept, Math.min(depth, offered));
      if (depth > kept && !takeBackOffered()) {
        pool.helpInJoin(Objects.requireNonNull(stolen)::isDone, this);
      }
    }
    stolen = null;
    for (int place = depth; place < slots.length && slots[place].body != null; place++) {
      slots[place].body = null;
      slots[place].item = null;
    }
  }

  private boolean needsOffers() {
    return (int) ON_OFFER.getOpaque(this) < enoughOffers;
  }

  @SuppressWarnings("NullAway") // A slot below the depth is filled.
  private void offerOldest() {
    enoughOffers = Math.max(1, pool.idleWorkers());
    while (offered < depth && needsOffers()) {
      Slot slot = slots[offered++];
      slot.offer = new Offer((Body<Object, ?>) slot.body, slot.item, slot.first, slot.second);
      ON_OFFER.getAndAdd(this, 1);
      offers.addLast(slot.offer);
    }
  }

  private @Nullable Offer counted(@Nullable Offer taken) {
    if (taken != null) {
      ON_OFFER.getAndAdd(this, -1);
    }
    return taken;
  }

  private boolean takeBackOffered() {
    if (depth == 0) {
      throw new IllegalStateException("there is no fork to join");
    }
    offered = --depth;
    Offer own = slots[depth].offer;
    slots[depth].offer = null;
    // Thieves take the oldest first, so if any is left, the newest is.
    stolen = counted(offers.pollLast()) == null ? own : null;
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
