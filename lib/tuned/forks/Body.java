package lib.tuned.forks;

/**
 * What a thief does with a fork. Keep it in a constant: its arguments travel beside it, so that a
 * fork allocates nothing.
 *
 * @param <I> the type of its object argument
 * @param <R> the type of its result
 */
@FunctionalInterface
public interface Body<I, R> {
  /** Does the work, and forks through the thief's own {@code forks}. */
  R run(Forks forks, I item, long first, long second);
}
