package tests.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import lib.family.Probe;
import lib.runner.launch.Reply;
import lib.runner.verify.Conformance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConformanceTest {
  /** Five messages from two senders, whose shares are 0 1 2 and 3 4. */
  private static List<String> faults(long buffered, long[]... received) {
    Probe probe = new Probe.Delivery(Map.of(), 2, 1);
    return Conformance.judge(probe, 5, new Reply.Trace(List.of(received), buffered, null)).stream()
        .flatMap(check -> check.fault().stream())
        .toList();
  }

  @Test
  void sendersMayInterleaveAndReceiversMayRace() {
    assertThat(faults(1, new long[] {3, 1, 4, 2}, new long[] {0})).isEmpty();
  }

  @Test
  void aLostZeroIsNoticedThoughTheSumIsRight() {
    assertThat(faults(1, new long[] {1, 2, 3, 4})).containsExactly("1 lost");
  }

  @Test
  void errorsThatCancelAreNoticed() {
    assertThat(faults(1, new long[] {0, 2, 2, 2, 4})).containsExactly("2 lost and 1 duplicated");
  }

  @Test
  void aSendersOrderCounts() {
    assertThat(faults(1, new long[] {0, 2, 1, 3, 4}))
        .containsExactly("1 came after 2 from the same sender");
  }

  @Test
  void anInventedMessageIsNoticed() {
    assertThat(faults(1, new long[] {0, 1, 2, 3, 4, 5}))
        .containsExactly("message 5 was never sent");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 2})
  void capacityMustBeExact(long buffered) {
    assertThat(faults(buffered, new long[] {0, 1, 2, 3, 4}))
        .containsExactly(buffered + " buffered, expected 1");
  }

  @Test
  void anEmptyTraceProvesNothing() {
    Reply.Trace empty = new Reply.Trace(null, null, null);
    assertThat(Conformance.judge(new Probe.Exclusion(Map.of()), 5, empty).getFirst().fault())
        .isPresent();
  }
}
