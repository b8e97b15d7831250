package lib.tuned;

/** The selects that wait on one channel. A select waits on several, so it cannot be the link. */
final class Watch {
  private final Waiter waiter;
  private final @Nullable Watch next;

  Watch(Waiter waiter, @Nullable Watch next) {
    this.waiter = waiter;
    this.next = next;
  }

  static void wakeAll(@Nullable Watch first) {
    for (Watch watch = first; watch != null; watch = watch.next) {
      watch.waiter.wake();
    }
  }

  static @Nullable Watch without(@Nullable Watch first, Waiter leaving) {
    Watch others = null;
    for (Watch watch = first; watch != null; watch = watch.next) {
      if (!watch.waiter.equals(leaving)) {
        others = new Watch(watch.waiter, others);
      }
    }
    return others;
  }
}
