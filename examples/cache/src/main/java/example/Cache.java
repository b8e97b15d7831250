package example;

import java.util.LinkedHashMap;
import java.util.function.LongUnaryOperator;

/** Keeps the values of the keys that were used last. */
public final class Cache {
  private final LinkedHashMap<Long, Long> values = new LinkedHashMap<>(16, 0.75f, true);
  private final int entries;

  public Cache(int entries) {
    this.entries = entries;
  }

  public synchronized long get(long key, LongUnaryOperator load) {
    long value = values.computeIfAbsent(key, load::applyAsLong);
    if (values.size() > entries) {
      values.pollFirstEntry();
    }
    return value;
  }
}
