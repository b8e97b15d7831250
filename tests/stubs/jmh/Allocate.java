//DEPS org.openjdk.jmh:jmh-core:1.37
//DEPS org.openjdk.jmh:jmh-generator-annprocess:1.37
//COMPILE_OPTIONS -proc:full

package stubs;

import org.openjdk.jmh.Main;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Has JMH write a result file, whose shape ours must have. */
@State(Scope.Thread)
public class Allocate {
  @Param("1")
  public int n;

  public static void main(String[] args) throws Exception {
    Main.main(args);
  }

  @Benchmark
  public int[] allocate() {
    return new int[n];
  }
}
