package lib.harness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * How the workers of one pass divided a lock among them. In the end each has had its share of the
 * cycles, so only the early acquisitions count, during which none can have run out.
 */
public final class Turns {
  /** The largest shares that are reported. Many more would not fit a line of the result file. */
  private static final int MOST_REPORTED = 64;

  private final Job job;
  private final long early;
  private final List<Long> taken = new ArrayList<>();

  /** The shares of the passes so far, added up by rank. */
  static final class Totals {
    private final double[] byRank = new double[MOST_REPORTED];
    private long passes;
  }

  public Turns(Job job, long size, int workers) {
    this.job = job;
    this.early = Math.max(1, size / workers);
    job.leftovers.add(this::report);
  }

  /** An acquisition is early if {@link Counter#increment} returns less than this. */
  public long early() {
    return early;
  }

  /** Each worker calls this once, with its count of early acquisitions. */
  public synchronized void took(long acquisitions) {
    taken.add(acquisitions);
  }

  private synchronized void report() {
    Totals totals = job.turns;
    totals.passes++;
    taken.sort(Comparator.reverseOrder());
    List<Double> means = new ArrayList<>();
    for (int rank = 0; rank < Math.min(taken.size(), MOST_REPORTED); rank++) {
      totals.byRank[rank] += (double) taken.get(rank) / early;
      means.add(totals.byRank[rank] / totals.passes);
    }
    job.figures.put("worker_shares", means);
  }
}
