package lib.tuned;

/** Waiters in order of arrival, linked through themselves. Its owner's lock guards it. */
final class WaitQueue {
  private @Nullable Waiter first;
  private @Nullable Waiter last;

  boolean isEmpty() {
    return first == null;
  }

  void add(Waiter waiter) {
    waiter.queued = true;
    if (last == null) {
      first = waiter;
    } else {
      last.next = waiter;
      waiter.previous = last;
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

  /** Empties the queue, and returns a chain of those that could be claimed, oldest first. */
  @Nullable
  Waiter pollAll() {
    Waiter chain = null;
    for (Waiter waiter = last; waiter != null; waiter = last) {
      remove(waiter);
      if (waiter.claim()) {
        waiter.next = chain;
        chain = waiter;
      }
    }
    return chain;
  }

  /** Returns false if the waiter has already been taken. */
  boolean remove(Waiter leaving) {
    if (!leaving.queued) {
      return false;
    }
    unlink(leaving.previous, leaving);
    return true;
  }

  /**
   * Blocks a task that is in this queue, without the lock. Returns false, with the task out of the
   * queue, if the deadline came before a waker.
   */
  boolean await(Waiter self, long deadline, SpinGuarded owner) throws InterruptedException {
    Waiter.Ending ending = self.await(deadline);
    return ending == Waiter.Ending.WOKEN || self.giveUp(ending, withdraw(self, owner));
  }

  boolean withdraw(Waiter leaving, SpinGuarded owner) {
    owner.enter();
    boolean withdrawn = remove(leaving);
    owner.leave();
    if (withdrawn) {
      leaving.item = null;
    }
    return withdrawn;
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
      after.previous = before;
    }
    waiter.queued = false;
    waiter.next = null;
    waiter.previous = null;
  }
}
