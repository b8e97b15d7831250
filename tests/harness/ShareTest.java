package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lib.harness.Share;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class ShareTest {
  @Property(seed = "1")
  void sharesCoverEveryIndexOnceAndEvenly(
      @ForAll @LongRange(min = 1) long n, @ForAll @IntRange(min = 1, max = 300) int parts) {
    List<Share> shares = Share.split(n, parts);
    long next = 0;
    for (Share share : shares) {
      assertThat(share.from()).isEqualTo(next);
      assertThat(share.to() - share.from() - n / parts).isBetween(0L, 1L);
      next = share.to();
    }
    assertThat(shares).hasSize(parts);
    assertThat(next).isEqualTo(n);
  }
}
