package lib.tuned;

/** Waiters in order of arrival, linked through themselves. Its owner's lock guards it. */
final class WaitQueue {
  private @Nullable Waiter first;
  private @Nullable Waiter last;

  boolean isEmpty() {
    return first == null;
  }

  void add(Waiter waiter) {
    if (last == null) {
      first = waiter;
    } else {
      last.next = waiter;
    }
    last = waiter;
  }

  @Nullable
  Waiter peek() {
    return first;
  }

  @Nullable
  Waiter poll() {
    Waiter oldest = first;
    if (oldest != null) {
      unlink(null, oldest);
    }
    return oldest;
  }

  /** Empties the queue, and returns the head of the chain that it held. */
  @Nullable
  Waiter pollAll() {
    Waiter chain = first;
    first = null;
    last = null;
    return chain;
  }

  /** Returns false if the waiter has already been taken. */
  boolean remove(Waiter leaving) {
    Waiter before = null;
    for (Waiter waiter = first; waiter != null; waiter = waiter.next) {
      if (waiter.equals(leaving)) {
        unlink(before, waiter);
        return true;
      }
      before = waiter;
    }
    return false;
  }

  private void unlink(@Nullable Waiter before, Waiter waiter) {
    Waiter after = waiter.next;
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      last = before;
    } else {
      waiter.next = null;
    }
  }
}
