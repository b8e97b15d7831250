//TIER tuned
//TASK 0
//SOURCES sequential.java
//SOURCES ../../lib/tuned/forks/Pool.java
//MAIN workfirst
// Includes sequential.java: an edit there changes this script too.

import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tally;
import lib.tuned.forks.Body;
import lib.tuned.forks.Forks;
import lib.tuned.forks.Pool;

/**
 * A fork for every legal position but the last of its row, on the project's work-first pool. Any
 * fork can be stolen, but one that is not costs a few stores and a plain call.
 *
 * <p>{@code jbang workloads/nqueens/workfirst.java --size 14}
 */
class workfirst {
  private static final Body<byte[], Long> SOLVE =
      (forks, board, side, cutoff) -> solve(forks, board, (int) side, (int) cutoff);

  public static void main(String[] args) {
    Harness.run(args, workfirst::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    Pool pool = job.once(() -> new Pool(job.threads()));
    int side = sequential.size(job);
    int cutoff = job.count("cutoff", 0);
    return () -> Tally.answer(pool.invoke(forks -> solve(forks, sequential.EMPTY, side, cutoff)));
  }

  private static long solve(Forks forks, byte[] board, int side, int cutoff) {
    if (side - board.length <= cutoff) {
      return sequential.solve(board, side);
    }
    int column = sequential.nextSafe(board, 0, side);
    return Tally.NODE + (column < side ? children(forks, board, column, side, cutoff) : 0);
  }

  /** The children from this safe column on. Recursion holds the forked ones. */
  private static long children(Forks forks, byte[] board, int column, int side, int cutoff) {
    byte[] child = sequential.with(board, column);
    int next = sequential.nextSafe(board, column + 1, side);
    if (next == side) {
      return solve(forks, child, side, cutoff);
    }
    forks.fork(SOLVE, child, side, cutoff);
    long others = children(forks, board, next, side, cutoff);
    return others
        + (forks.takeBack() ? solve(forks, child, side, cutoff) : forks.awaitStolen(SOLVE));
  }
}
