//TIER tuned
//TWEAKS vector
//TASK 400
//SOURCES ../../lib/harness/Harness.java parts/Matrices.java parts/VectorLeaf.java
//SOURCES ../../lib/tuned/fibers/Scheduler.java

import java.util.ArrayList;
import java.util.List;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;

/**
 * A fiber for three quadrants of every phase. Tasks are few and long, so this shows whether
 * stealing keeps every CPU busy, and the leaf's code.
 *
 * <p>{@code jbang workloads/matmul/fibers.java --size 2048}
 */
class fibers {
  public static void main(String[] args) {
    Harness.run(args, fibers::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    Scheduler scheduler = job.once(() -> new Scheduler(job.threads()));
    Matrices matrices = Matrices.of(job, VectorLeaf.ifChosen(job));
    return () ->
        matrices.answer(
            scheduler.spawn(() -> multiply(scheduler, matrices, matrices.whole())).join());
  }

  private static long multiply(Scheduler scheduler, Matrices matrices, Matrices.Block block)
      throws Exception {
    if (block.side() <= matrices.cutoff()) {
      return matrices.leaf(block);
    }
    long products = 0;
    for (int phase = 0; phase < Matrices.PHASES; phase++) {
      List<Fiber<Long>> forked = new ArrayList<>();
      for (int quadrant = 0; quadrant < Matrices.QUADRANTS - 1; quadrant++) {
        Matrices.Block child = block.child(phase, quadrant);
        forked.add(scheduler.spawn(() -> multiply(scheduler, matrices, child)));
      }
      products += multiply(scheduler, matrices, block.child(phase, Matrices.QUADRANTS - 1));
      for (Fiber<Long> task : forked.reversed()) {
        products += task.join();
      }
    }
    return products;
  }
}
