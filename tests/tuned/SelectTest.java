package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import lib.tuned.Channel;
import lib.tuned.LongChannel;
import lib.tuned.Select;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class SelectTest {
  private final LongChannel left = new LongChannel(2);
  private final LongChannel right = new LongChannel(2);
  private final Select<long[]> select = new Select<>(List.of(left, right));
  private final long[] got = new long[1];

  @Test
  void takesReadyChannelsInTurnAndNamesTheSource() throws Exception {
    for (long i = 0; i < 2; i++) {
      left.send(10 + i);
      right.send(20 + i);
    }
    List<Long> order = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      select.drain(got);
      order.add(got[0]);
      assertThat(select.source()).isSameAs(got[0] < 20 ? left : right);
    }
    assertThat(order).containsExactly(10L, 20L, 11L, 21L);
  }

  @Test
  void endsOnlyWhenEveryChannelIsClosedAndEmpty() throws Exception {
    left.close();
    var receiver = Background.blocked(() -> select.drain(got));
    right.send(5);
    assertThat(receiver.result()).isOne();
    assertThat(got).containsExactly(5);

    var last = Background.blocked(() -> select.drain(got));
    right.close();
    assertThat(last.result()).isEqualTo(Channel.CLOSED);
  }

  @Test
  void meetsASenderAtARendezvous() throws Exception {
    LongChannel rendezvous = new LongChannel(0);
    var receiver = Background.blocked(() -> new Select<>(List.of(left, rendezvous)).drain(got));
    rendezvous.send(9);
    assertThat(receiver.result()).isOne();
    assertThat(got).containsExactly(9);
  }

  @Test
  void anInterruptedSelectTakesNothing() throws Exception {
    var receiver = Background.blocked(() -> select.drain(got));
    receiver.thread().interrupt();
    assertThatThrownBy(receiver::result).hasCauseInstanceOf(InterruptedException.class);
    left.send(3);
    assertThat(left.receive(-1)).isEqualTo(3);
  }
}
