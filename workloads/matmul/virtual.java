//TIER stock
//TASK 1000
//SOURCES ../../lib/harness/Harness.java parts/Matrices.java

import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tasks;

/**
 * A virtual thread for three quadrants of every phase. The scheduler is first in, first out, so
 * neighbouring blocks do not run one after the other, and caches help less.
 *
 * <p>{@code jbang workloads/matmul/virtual.java --size 2048}
 */
class virtual {
  private static final ThreadFactory THREADS = Thread.ofVirtual().factory();

  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Matrices::plainLeaf));
  }

  static Pass prepare(Job job, Matrices.Leaf leaf) throws Exception {
    Matrices matrices = Matrices.of(job, leaf);
    return () -> {
      Tasks root = new Tasks(THREADS);
      root.count(() -> multiply(matrices, matrices.whole()));
      return matrices.answer(root.join().ops());
    };
  }

  private static Answer multiply(Matrices matrices, Matrices.Block block)
      throws InterruptedException {
    if (block.side() <= matrices.cutoff()) {
      return new Answer(matrices.leaf(block), 0);
    }
    Answer total = Answer.NONE;
    for (int phase = 0; phase < Matrices.PHASES; phase++) {
      Tasks forked = new Tasks(THREADS);
      for (int quadrant = 0; quadrant < Matrices.QUADRANTS - 1; quadrant++) {
        Matrices.Block child = block.child(phase, quadrant);
        forked.count(() -> multiply(matrices, child));
      }
      Answer inline = multiply(matrices, block.child(phase, Matrices.QUADRANTS - 1));
      total = total.plus(inline).plus(forked.join());
    }
    return total;
  }
}
