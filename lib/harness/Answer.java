package lib.harness;

/** What a pass, or a task within it, counted and summed. The checksum wraps at 2^64. */
public record Answer(long ops, long checksum) {
  public static final Answer NONE = new Answer(0, 0);

  public Answer plus(Answer other) {
    return new Answer(ops + other.ops, checksum + other.checksum);
  }

  @Override
  public String toString() {
    return ops + " operations, checksum " + Long.toUnsignedString(checksum);
  }
}
