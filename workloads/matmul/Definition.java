import java.util.List;
import java.util.Optional;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * Multiplies two n by n matrices by quadrants. The checksum is the sum of (i+1)(j+1) C[i][j].
 *
 * <p>The matrices are row-major, of 32-bit integers, with A[i][j] = (3i + j) mod 11 and B[i][j] =
 * (i + 5j) mod 13. They are made, and C is zeroed, off the clock. In phase k, first 0 and then 1, a
 * node's children add A(i,k) * B(k,j) to C(i,j) for the quadrants (0,0), (0,1), (1,0) and (1,1). A
 * phase is joined before the next begins. A node whose side is at most the cutoff is a leaf: three
 * plain loops in the order i, k, j, which add the cube of the side to the operations. One thread
 * sums the checksum, still on the clock.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "n by n integer matrices, multiplied by quadrants down to side 32";
    Wording words =
        Wording.titled("Product of {n} × {n} matrices")
            .ofKind("Fork-join with heavy leaves")
            .counting("products")
            .showing(Metrics.WALL, "time");
    for (String runtime : List.of("forkjoin", "rayon", "tbb", "taskflow", "hpx")) {
      words =
          words.standingIn(
              runtime + "+vector", runtime, "with leaves that are written in vector instructions");
    }
    return List.of(
        new Case("matmul", description, Group.FORK_JOIN, new Sizes(128, 512)).worded(words));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.cutoff(32, 1));
  }

  @Override
  public Expected expected(Work work) {
    // The weights factor, so the sum needs only A's weighted columns and B's weighted rows.
    long side = work.size();
    long checksum = 0;
    for (long k = 0; k < side; k++) {
      long columnOfA = 0;
      long rowOfB = 0;
      for (long i = 0; i < side; i++) {
        columnOfA += (i + 1) * ((3 * i + k) % 11);
        rowOfB += (i + 1) * ((k + 5 * i) % 13);
      }
      checksum += columnOfA * rowOfB;
    }
    return new Expected(side * side * side, checksum);
  }

  @Override
  public long largestSize() {
    // An index into a matrix fits in an int.
    return 32_768;
  }

  @Override
  public Optional<String> sizeRuleBrokenBy(long size) {
    return Long.bitCount(size) == 1 ? Optional.empty() : Optional.of("a power of 2");
  }

  @Override
  public long grown(Work work, int times) {
    return work.size() << Math.round(Math.log(times) / Math.log(8));
  }

  @Override
  public long liveTasks(Work work) {
    // At most one task at a time works on each block of C.
    long blocks = Math.max(1, work.size() / Long.highestOneBit(work.count("cutoff")));
    return blocks * blocks;
  }

  @Override
  public double dataBytes(Work work) {
    return 3.0 * Integer.BYTES * work.size() * work.size();
  }
}
