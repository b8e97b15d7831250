//COMPILE_OPTIONS --add-modules=jdk.incubator.vector
//RUNTIME_OPTIONS --add-modules=jdk.incubator.vector

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import lib.harness.Job;

/**
 * A leaf on the incubating Vector API. It keeps a tile of C in registers, so it differs from the
 * plain leaf in its order of loops as well as in its instructions.
 */
final class VectorLeaf {
  private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** A tile is 4 rows of 2 vectors. A larger one would spill from the 16 registers of AVX2. */
  private static final int TILE_ROWS = 4;

  private static final int TILE_COLUMNS = 2 * LANES;

  private VectorLeaf() {}

  /** This leaf with the tweak "vector", and otherwise the plain one. */
  static Matrices.Leaf ifChosen(Job job) {
    return job.tweak("vector") ? VectorLeaf::multiply : Matrices::plainLeaf;
  }

  static long multiply(Matrices matrices, Matrices.Block block) {
    int side = block.side();
    if (side % TILE_COLUMNS != 0 || side % TILE_ROWS != 0) {
      return matrices.plainLeaf(block);
    }
    for (int i = block.i(); i < block.i() + side; i += TILE_ROWS) {
      for (int j = block.j(); j < block.j() + side; j += TILE_COLUMNS) {
        tile(matrices, i, j, block.k(), side);
      }
    }
    return block.products();
  }

  /** Unrolled by hand, because only vectors in local variables stay in registers. */
  private static void tile(Matrices matrices, int i, int j, int firstK, int side) {
    int n = matrices.n();
    int[] a = matrices.a();
    int[] b = matrices.b();
    IntVector left0 = IntVector.zero(SPECIES);
    IntVector right0 = left0;
    IntVector left1 = left0;
    IntVector right1 = left0;
    IntVector left2 = left0;
    IntVector right2 = left0;
    IntVector left3 = left0;
    IntVector right3 = left0;
    for (int k = firstK; k < firstK + side; k++) {
      IntVector leftOfB = IntVector.fromArray(SPECIES, b, k * n + j);
      IntVector rightOfB = IntVector.fromArray(SPECIES, b, k * n + j + LANES);
      IntVector factor0 = IntVector.broadcast(SPECIES, a[i * n + k]);
      left0 = left0.add(leftOfB.mul(factor0));
      right0 = right0.add(rightOfB.mul(factor0));
      IntVector factor1 = IntVector.broadcast(SPECIES, a[(i + 1) * n + k]);
      left1 = left1.add(leftOfB.mul(factor1));
      right1 = right1.add(rightOfB.mul(factor1));
      IntVector factor2 = IntVector.broadcast(SPECIES, a[(i + 2) * n + k]);
      left2 = left2.add(leftOfB.mul(factor2));
      right2 = right2.add(rightOfB.mul(factor2));
      IntVector factor3 = IntVector.broadcast(SPECIES, a[(i + 3) * n + k]);
      left3 = left3.add(leftOfB.mul(factor3));
      right3 = right3.add(rightOfB.mul(factor3));
    }
    int[] c = matrices.c();
    int row0 = i * n + j;
    left0.add(IntVector.fromArray(SPECIES, c, row0)).intoArray(c, row0);
    right0.add(IntVector.fromArray(SPECIES, c, row0 + LANES)).intoArray(c, row0 + LANES);
    int row1 = row0 + n;
    left1.add(IntVector.fromArray(SPECIES, c, row1)).intoArray(c, row1);
    right1.add(IntVector.fromArray(SPECIES, c, row1 + LANES)).intoArray(c, row1 + LANES);
    int row2 = row1 + n;
    left2.add(IntVector.fromArray(SPECIES, c, row2)).intoArray(c, row2);
    right2.add(IntVector.fromArray(SPECIES, c, row2 + LANES)).intoArray(c, row2 + LANES);
    int row3 = row2 + n;
    left3.add(IntVector.fromArray(SPECIES, c, row3)).intoArray(c, row3);
    right3.add(IntVector.fromArray(SPECIES, c, row3 + LANES)).intoArray(c, row3 + LANES);
  }
}
