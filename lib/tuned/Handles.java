package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds a VarHandle without a static block in every class that needs one. */
public final class Handles {
  private Handles() {}

  /** The handle of a field of the class that made the lookup. */
  public static VarHandle field(MethodHandles.Lookup lookup, String name, Class<?> type) {
    try {
      return lookup.findVarHandle(lookup.lookupClass(), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no field " + name, e);
    }
  }
}
