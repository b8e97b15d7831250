import java.util.Arrays;
import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * Counts the ways to place n queens, with a node for every legal partial board.
 *
 * <p>The root is the empty board, and a node's size is its empty rows. It has a child for each
 * column of the next row that no queen attacks, from the left, and a full board yields 1. A board
 * is an array with each placed queen's column, a byte each. Every child gets its own copy, below
 * the cutoff too. A square is tested by a loop over the queens placed, with no bit masks. At 14,
 * there are 365,596 ways and 27,358,553 nodes.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "the n queens puzzle, a task for every legal position";
    Wording words =
        Wording.titled("{n} queens")
            .ofKind("Fork-join")
            .counting("nodes")
            .showing(Metrics.WALL, "time");
    return List.of(
        new Case("nqueens", description, Group.FORK_JOIN, new Sizes(6, 12)).worded(words));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.cutoff(0, 0));
  }

  @Override
  public Expected expected(Work work) {
    int side = (int) work.size();
    long[] boards = new long[side + 1];
    count(boards, 0, (1 << side) - 1, 0, 0);
    return new Expected(Arrays.stream(boards).sum(), boards[side]);
  }

  @Override
  public long largestSize() {
    // Programs may count the nodes in 32 bits.
    return 16;
  }

  @Override
  public long grown(Work work, int times) {
    // Each row has about 5.5 times the nodes.
    return work.size() + Math.round(Math.log(times) / Math.log(5.5));
  }

  @Override
  public long liveTasks(Work work) {
    // Counting the tree would hold up planning. This product is above its count of leaves: twice
    // that at a side of 8, and 4 times at 12.
    double tasks = 1;
    for (long row = 0; row < work.size() - work.count("cutoff"); row++) {
      tasks *= Math.max(1, work.size() * Math.pow(1 - (double) row / work.size(), 2));
    }
    return (long) Math.ceil(tasks);
  }

  /**
   * Counts legal boards by their number of queens, with the bit masks that programs may not use.
   */
  private static void count(long[] boards, int queens, int freeColumns, int rising, int falling) {
    boards[queens]++;
    for (int open = freeColumns & ~(rising | falling); open != 0; open &= open - 1) {
      int queen = Integer.lowestOneBit(open);
      count(boards, queens + 1, freeColumns ^ queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
  }
}
