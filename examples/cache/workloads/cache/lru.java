//SOURCES ../../lib/harness/Harness.java

import example.Cache;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;

/** The project's cache, with room for half of the keys. */
class lru {
  public static void main(String[] args) {
    Harness.run(args, lru::prepare);
  }

  static Pass prepare(Job job) {
    long size = job.size(200_000);
    Cache cache = new Cache(500);
    var keys = new SplittableRandom(1);
    long[] misses = {0};
    LongUnaryOperator load =
        key -> {
          misses[0]++;
          return key + 1;
        };
    job.afterPass(() -> job.metric("hit_rate", 1 - (double) misses[0] / size));
    return () -> {
      long sum = 0;
      long lookups = 0;
      for (; lookups < size; lookups++) {
        long key = keys.nextInt(1000);
        sum += cache.get(key, load) - key;
      }
      return new Answer(lookups, sum);
    };
  }
}
