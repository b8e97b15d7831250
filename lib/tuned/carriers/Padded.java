package lib.tuned.carriers;

/** Keeps a subclass's fields off the cache lines of the object before it in the heap. */
@SuppressWarnings("UnusedVariable") // They only take up room.
abstract class Padded {
  /** Otherwise a field of the subclass would fill the gap after the header. */
  private int gap;

  private long p0;
  private long p1;
  private long p2;
  private long p3;
  private long p4;
  private long p5;
  private long p6;
  private long p7;
}
