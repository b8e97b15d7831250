//DEPS org.openjdk.jmh:jmh-core:1.37
//DEPS org.openjdk.jmh:jmh-generator-annprocess:1.37
//DEPS com.github.ben-manes.caffeine:caffeine:3.1.8
//COMPILE_OPTIONS -proc:full

package planted;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** With the iterations that JMH's own samples ask for. */
@State(Scope.Thread)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(3)
public class Planted {
  private static final int MAPS = 10;

  private final Cache<Integer, Integer> cache = Caffeine.newBuilder().maximumSize(500).build();
  private int lookups;

  @Benchmark
  public void fill(Blackhole sink) {
    for (int made = 0; made < MAPS; made++) {
      Map<Integer, Integer> map = new HashMap<>();
      for (int key = 0; key < 300; key++) {
        map.put(key * 31, key);
      }
      sink.consume(map);
    }
  }

  @Benchmark
  public Integer caffeine() {
    return cache.get(lookups++ & 255, key -> key);
  }
}
