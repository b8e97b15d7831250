package lib.harness;

/**
 * A subtree's count of nodes and its sum, 32 bits each, in one long. Tallies add up with a plain +,
 * so a recursion counts its nodes without allocating.
 */
public final class Tally {
  /** One node that yields nothing. */
  public static final long NODE = 1L << Integer.SIZE;

  private Tally() {}

  public static Answer answer(long tally) {
    return new Answer(tally >>> Integer.SIZE, tally & (NODE - 1));
  }
}
