//TIER tuned
//TWEAKS vector
//TASK 0
//SOURCES ../../lib/harness/Harness.java parts/Matrices.java parts/VectorLeaf.java
//SOURCES ../../lib/tuned/forks/Pool.java

import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.tuned.forks.Body;
import lib.tuned.forks.Forks;
import lib.tuned.forks.Pool;

/**
 * A fork for three quadrants of every phase, on the project's work-first pool. Forks are few and
 * long, so this shows scaling and the leaf's code, not the cost of a fork.
 *
 * <p>{@code jbang workloads/matmul/workfirst.java --size 2048}
 */
class workfirst {
  private static final Body<Part, Long> MULTIPLY =
      (forks, part, first, second) -> part.multiply(forks);

  public static void main(String[] args) {
    Harness.run(args, workfirst::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    Pool pool = job.once(() -> new Pool(job.threads()));
    Matrices matrices = Matrices.of(job, VectorLeaf.ifChosen(job));
    return () -> matrices.answer(pool.invoke(new Part(matrices, matrices.whole())::multiply));
  }

  private record Part(Matrices matrices, Matrices.Block block) {
    long multiply(Forks forks) {
      if (block.side() <= matrices.cutoff()) {
        return matrices.leaf(block);
      }
      int inlined = Matrices.QUADRANTS - 1;
      long products = 0;
      for (int phase = 0; phase < Matrices.PHASES; phase++) {
        for (int quadrant = 0; quadrant < inlined; quadrant++) {
          forks.fork(MULTIPLY, child(phase, quadrant), 0, 0);
        }
        products += child(phase, inlined).multiply(forks);
        for (int quadrant = inlined - 1; quadrant >= 0; quadrant--) {
          products +=
              forks.takeBack()
                  ? child(phase, quadrant).multiply(forks)
                  : forks.awaitStolen(MULTIPLY);
        }
      }
      return products;
    }

    private Part child(int phase, int quadrant) {
      return new Part(matrices, block.child(phase, quadrant));
    }
  }
}
