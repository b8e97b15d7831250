import java.lang.invoke.VarHandle;
import java.util.function.LongSupplier;
import lib.harness.Answer;

/** What a child does, in every Java script. */
final class Reads {
  private Reads() {}

  static Answer of(LongSupplier context, int times) {
    long count = 0;
    long sum = 0;
    for (; count < times; count++) {
      sum += context.getAsLong();
      // Without this, the compiler would read once for the whole loop.
      VarHandle.acquireFence();
    }
    return new Answer(count, sum);
  }
}
