import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A fair semaphore whose waiters are futures, for the models that must not block a thread. */
final class Slots {
  private final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
  private int free;

  Slots(int count) {
    free = count;
  }

  /** Completes when a slot is the caller's. Every claim must be given back. */
  synchronized CompletableFuture<Boolean> claim() {
    if (free > 0) {
      free--;
      return CompletableFuture.completedFuture(true);
    }
    CompletableFuture<Boolean> claim = new CompletableFuture<>();
    waiting.add(claim);
    return claim;
  }

  /** Withdraws a claim that still waits, or else passes its slot on. */
  void giveBack(CompletableFuture<Boolean> claim) {
    boolean done = claim.cancel(false);
    while (!done) {
      // Completing a claim runs its owner's code, so the lock is not held for it.
      done = nextOrFree().map(next -> next.complete(true)).orElse(true);
    }
  }

  private synchronized Optional<CompletableFuture<Boolean>> nextOrFree() {
    free += waiting.isEmpty() ? 1 : 0;
    return Optional.ofNullable(waiting.poll());
  }
}
