package lib.tuned.fibers;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Calls the JDK's socket code where the JIT compiler cannot inline it. That code locks and unlocks
 * as the current thread. Inlined into a method in which a fiber moves, half of it could still see
 * the former worker.
 */
final class Uninlined {
  /** Not final, as the compiler inlines through a handle only if that is a constant. */
  @SuppressWarnings({"FieldCanBeFinal", "NonFinalStaticField"})
  private static MethodHandle run = find();

  interface Call {
    int run() throws IOException;
  }

  private Uninlined() {}

  static int call(Call call) throws IOException {
    try {
      return (int) run.invokeExact(call);
    } catch (IOException | RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  private static MethodHandle find() {
    try {
      return MethodHandles.lookup()
          .findVirtual(Call.class, "run", MethodType.methodType(int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no method run", e);
    }
  }
}
