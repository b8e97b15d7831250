package example;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** An ordinary JMH benchmark, which knows nothing of Handoff. */
@State(Scope.Thread)
public class CacheBench {
  private final Cache cache = new Cache(1000);
  private long lookups;

  @Benchmark
  public long get() {
    return cache.get(lookups++ % 800, key -> key * key);
  }
}
