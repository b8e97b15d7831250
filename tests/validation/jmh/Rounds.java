package suite;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The library of the suite that jmh-suite generates: three kinds of work, and how much of it. */
final class Rounds {
  private static final boolean SLOW = Boolean.getBoolean("slow");

  private Rounds() {}

  static int shared(int id, int size) {
    return 20; // shared
  }

  static int own(int id, int size) {
    return SLOW && id == 17 && size == 100 ? 25 : 20;
  }

  static int sort(int size, int seed) {
    int[] values = new int[size];
    Arrays.setAll(values, index -> (index + seed) * 0x9E3779B9);
    Arrays.sort(values);
    return values[0];
  }

  static int join(int size, int seed) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < size; index++) {
      text.append(1000 + index + seed).append(',');
    }
    return text.toString().hashCode();
  }

  static int fill(int size, int seed) {
    Map<Integer, Integer> map = new HashMap<>();
    for (int index = 0; index < size; index++) {
      map.put(index * 31, seed);
    }
    return map.size();
  }
}
