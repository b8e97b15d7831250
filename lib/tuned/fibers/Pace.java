package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import lib.tuned.Handles;

/** What a worker knows of how long its turns take. It reads the clock once in each stride. */
final class Pace {
  private static final VarHandle STRIDE =
      Handles.field(MethodHandles.lookup(), "stride", int.class);
  private static final VarHandle SLOW_FOR =
      Handles.field(MethodHandles.lookup(), "slowFor", int.class);

  /** Lower spends more on the clock. Higher keeps timers waiting when turns suddenly lengthen. */
  private static final int LONGEST_STRIDE = 64;

  /** With turns longer than this, a saved switch matters less than that all tasks can move. */
  private static final long BRISK_TURN_NANOS = 1000;

  /** About what it takes to wake a thread. Lower wakes one for work that is gone when it comes. */
  private static final long SLOW_TURN_NANOS = 50_000;

  /** For how many strides a slow turn counts. Lower forgets it among the short ones between. */
  private static final int SLOW_STRIDES = 8;

  // Opaque: thieves write them too. They are only hints, so a lost update does no harm.
  @SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"}) // Through its handle.
  private int stride = 1;

  @SuppressWarnings("UnusedVariable") // Through its handle.
  private int slowFor;

  /** How many turns to give before the next look at the clock. It doubles while they are short. */
  int stride() {
    return (int) STRIDE.getOpaque(this);
  }

  boolean isBrisk() {
    return stride() == LONGEST_STRIDE;
  }

  boolean isSlow() {
    return (int) SLOW_FOR.getOpaque(this) > 0;
  }

  void took(int turns, long nanos) {
    if (nanos > turns * SLOW_TURN_NANOS) {
      heldUp();
      return;
    }
    boolean brisk = nanos < turns * BRISK_TURN_NANOS;
    STRIDE.setOpaque(this, brisk ? Math.min(2 * stride(), LONGEST_STRIDE) : 1);
    SLOW_FOR.setOpaque(this, Math.max(0, (int) SLOW_FOR.getOpaque(this) - 1));
  }

  void heldUp() {
    STRIDE.setOpaque(this, 1);
    SLOW_FOR.setOpaque(this, SLOW_STRIDES);
  }
}
