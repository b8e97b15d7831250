//TIER stock
//TASK 0
//SOURCES ../../lib/harness/Harness.java parts/Matrices.java

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;

/**
 * A ForkJoinTask for three quadrants of every phase. Tasks are few and long, so this shows scaling
 * and the leaf's code, not the cost of a fork.
 *
 * <p>{@code jbang workloads/matmul/forkjoin.java --size 2048}
 */
class forkjoin {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Matrices::plainLeaf));
  }

  static Pass prepare(Job job, Matrices.Leaf leaf) throws Exception {
    Matrices matrices = Matrices.of(job, leaf);
    ForkJoinPool pool = job.once(() -> new ForkJoinPool(job.threads()));
    // Join a CompletableFuture: joining a ForkJoinTask would make this thread an extra worker.
    return () ->
        matrices.answer(
            CompletableFuture.supplyAsync(() -> multiply(matrices, matrices.whole()), pool).join());
  }

  private static long multiply(Matrices matrices, Matrices.Block block) {
    if (block.side() <= matrices.cutoff()) {
      return matrices.leaf(block);
    }
    long products = 0;
    for (int phase = 0; phase < Matrices.PHASES; phase++) {
      List<ForkJoinTask<Long>> forked = new ArrayList<>();
      for (int quadrant = 0; quadrant < Matrices.QUADRANTS - 1; quadrant++) {
        Matrices.Block child = block.child(phase, quadrant);
        forked.add(ForkJoinTask.adapt(() -> multiply(matrices, child)).fork());
      }
      products += multiply(matrices, block.child(phase, Matrices.QUADRANTS - 1));
      // Newest first, which is the order of the deque.
      for (ForkJoinTask<Long> task : forked.reversed()) {
        products += task.join();
      }
    }
    return products;
  }
}
