package lib.tuned.carriers;

import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import lib.tuned.Nullable;

/**
 * The thread that waits to read each file descriptor. It stands in for the map of the JDK's poller,
 * whose bins are monitors. On JDK 25, a monitor can be handed on to a virtual thread that has no
 * carrier yet, so a carrier that waited for it between turns could wait for ever.
 */
final class Readers extends AbstractMap<Integer, Thread> {
  /** Row r has 2^r places. Rows are added and never copied, so growing needs no lock. */
  private final AtomicReferenceArray<AtomicReferenceArray<Thread>> rows =
      new AtomicReferenceArray<>(Integer.SIZE);

  @Override
  public @Nullable Thread put(Integer descriptor, Thread reader) {
    int row = rowOf(descriptor);
    if (rows.get(row) == null) {
      rows.compareAndSet(row, null, new AtomicReferenceArray<>(1 << row));
    }
    return rows.get(row).getAndSet(placeOf(descriptor), reader);
  }

  @Override
  public @Nullable Thread remove(Object descriptor) {
    return take((Integer) descriptor);
  }

  /** It allocates nothing. */
  @Nullable
  Thread take(int descriptor) {
    AtomicReferenceArray<Thread> row = rows.get(rowOf(descriptor));
    int place = placeOf(descriptor);
    return row == null || row.get(place) == null ? null : row.getAndSet(place, null);
  }

  /** A copy, for thread dumps. */
  @Override
  public Set<Entry<Integer, Thread>> entrySet() {
    Map<Integer, Thread> waiting = new HashMap<>();
    for (int r = 0; r < rows.length(); r++) {
      AtomicReferenceArray<Thread> row = rows.get(r);
      for (int place = 0; row != null && place < row.length(); place++) {
        Thread reader = row.get(place);
        if (reader != null) {
          waiting.put(row.length() + place - 1, reader);
        }
      }
    }
    return waiting.entrySet();
  }

  private static int rowOf(int descriptor) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(descriptor + 1);
  }

  private static int placeOf(int descriptor) {
    return descriptor + 1 - Integer.highestOneBit(descriptor + 1);
  }
}
