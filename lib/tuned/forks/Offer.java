package lib.tuned.forks;

import java.util.concurrent.CompletionException;
import lib.tuned.Nullable;

/** A fork that has been made into a task, so that another worker can take it. */
final class Offer {
  final Body<Object, ?> body;
  private final Object item;
  private final long first;
  private final long second;

  // Plain: written before done, and read after it.
  private @Nullable Object result;
  private @Nullable Throwable failure;

  private volatile boolean done;

  Offer(Body<Object, ?> body, Object item, long first, long second) {
    this.body = body;
    this.item = item;
    this.first = first;
    this.second = second;
  }

  boolean isDone() {
    return done;
  }

  void runOn(Forks forks) {
    int depth = forks.depth();
    try {
      result = body.run(forks, item, first, second);
      if (forks.depth() != depth) {
        throw new IllegalStateException("a body must join exactly the forks that it made");
      }
    } catch (Throwable thrown) {
      failure = thrown;
    }
    forks.unwindTo(depth);
    done = true;
  }

  /** Throws what the body threw. */
  @Nullable
  Object outcome() {
    return switch (failure) {
      case null -> result;
      case RuntimeException unchecked -> throw unchecked;
      case Error error -> throw error;
      default -> throw new CompletionException(failure);
    };
  }
}
