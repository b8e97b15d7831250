import java.util.List;
import java.util.Optional;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;

/** Multiplies two n by n matrices by quadrants. The checksum is the sum of (i+1)(j+1) C[i][j]. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "n by n integer matrices, multiplied by quadrants down to side 32";
    return List.of(new Case("matmul", description, Group.FORK_JOIN, new Sizes(128, 512)));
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
