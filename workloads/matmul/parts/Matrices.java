import java.util.Arrays;
import lib.harness.Answer;
import lib.harness.Job;

/** Three row-major matrices of side n, for C = A × B, and the loops that multiply one block. */
record Matrices(int n, int cutoff, Leaf ownLeaf, int[] a, int[] b, int[] c) {
  static final int PHASES = 2;
  static final int QUADRANTS = 4;

  /** Adds the square of A at (i, k) times that of B at (k, j) to that of C at (i, j). */
  record Block(int i, int j, int k, int side) {
    Block child(int phase, int quadrant) {
      int half = side / 2;
      return new Block(i + quadrant / 2 * half, j + quadrant % 2 * half, k + phase * half, half);
    }

    long products() {
      return (long) side * side * side;
    }
  }

  /** Multiplies a block, and returns how many products that took. */
  interface Leaf {
    long multiply(Matrices matrices, Block block);
  }

  static Matrices of(Job job) throws Exception {
    return of(job, Matrices::plainLeaf);
  }

  /** The job's matrices, with C zeroed. */
  static Matrices of(Job job, Leaf leaf) throws Exception {
    int n =
        (int)
            job.size(
                512,
                size -> Long.bitCount(size) == 1 && size <= 32_768,
                "a power of 2 up to 32768");
    int cutoff = job.positive("cutoff", 32);
    Matrices matrices = job.once(() -> filled(n, cutoff, leaf));
    Arrays.fill(matrices.c, 0);
    return matrices;
  }

  private static Matrices filled(int n, int cutoff, Leaf leaf) {
    int[] a = new int[n * n];
    int[] b = new int[n * n];
    Arrays.setAll(a, at -> (3 * (at / n) + at % n) % 11);
    Arrays.setAll(b, at -> (at / n + 5 * (at % n)) % 13);
    return new Matrices(n, cutoff, leaf, a, b, new int[n * n]);
  }

  Block whole() {
    return new Block(0, 0, 0, n);
  }

  long leaf(Block block) {
    return ownLeaf.multiply(this, block);
  }

  long plainLeaf(Block block) {
    for (int i = block.i; i < block.i + block.side; i++) {
      for (int k = block.k; k < block.k + block.side; k++) {
        int factor = a[i * n + k];
        int rowOfB = k * n + block.j;
        int rowOfC = i * n + block.j;
        for (int j = 0; j < block.side; j++) {
          c[rowOfC + j] += factor * b[rowOfB + j];
        }
      }
    }
    return block.products();
  }

  Answer answer(long products) {
    long checksum = 0;
    for (int i = 0; i < n; i++) {
      long row = 0;
      for (int j = 0; j < n; j++) {
        row += (j + 1L) * c[i * n + j];
      }
      checksum += (i + 1) * row;
    }
    return new Answer(products, checksum);
  }
}
