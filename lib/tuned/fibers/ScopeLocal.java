package lib.tuned.fibers;

import java.util.NoSuchElementException;
import lib.tuned.Nullable;

/**
 * A value that a {@link Scope} gives to its children, and to the scopes that they open. It is for
 * fibers what a ScopedValue is for threads.
 *
 * @param <T> the type of the value
 */
public final class ScopeLocal<T> {
  /** Its fields are final, so any worker may read them. */
  record Binding(ScopeLocal<?> key, Object value, @Nullable Binding outer) {}

  /** A key that no scope has bound yet. */
  public ScopeLocal() {}

  /** The value that the calling fiber's nearest scope has bound. Throws if none has. */
  @SuppressWarnings("unchecked") // Scope's constructor takes a value of the key's own type.
  public T get() {
    for (Binding binding = Fiber.bindings(); binding != null; binding = binding.outer()) {
      if (binding.key() == this) {
        return (T) binding.value();
      }
    }
    throw new NoSuchElementException("no scope of the caller has bound this");
  }
}
