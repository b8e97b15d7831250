package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lib.tuned.Channel;
import lib.tuned.Halves;
import lib.tuned.LongChannel;
import lib.tuned.ObjectChannel;
import lib.tuned.Parking;
import lib.tuned.Select;
import lib.tuned.Send;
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

  @Test
  void takesSendsAndReceivesInTurn() throws Exception {
    LongChannel out = new LongChannel(9);
    Send send = out.sending(4);
    left.send(1);
    left.send(2);
    List<Integer> outcomes = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      outcomes.add(select.drainOrSend(got, List.of(send)));
    }
    assertThat(outcomes).containsExactly(1, Select.SENT, 1, Select.SENT);
    assertThat(select.sent()).isSameAs(send);
    assertThat(out.drain(new long[9])).isEqualTo(2);
  }

  @Test
  void ofSeveralWaitingSendsOnlyOneIsDone() throws Exception {
    LongChannel words = new LongChannel(0);
    ObjectChannel<String> texts = new ObjectChannel<>(0);
    List<Send> sends = List.of(words.sending(1), texts.sending("one"), texts.sending("two"));
    var sender = Background.blocked(() -> select.drainOrSend(got, sends));
    Object[] all = new Object[3];
    assertThat(texts.drain(all)).isOne();
    assertThat(all).containsExactly("one", null, null);
    assertThat(words.tryReceive(-1)).isEqualTo(-1);
    assertThat(sender.result()).isEqualTo(Select.SENT);
    assertThat(select.sent()).isSameAs(sends.get(1));
  }

  @Test
  void meetsAnotherSelectButNeverItself() throws Exception {
    LongChannel both = new LongChannel(0);
    Select<long[]> own = new Select<>(List.of(both));
    var first = Background.blocked(() -> own.drainOrSend(new long[1], List.of(both.sending(8))));
    assertThat(new Select<>(List.of(both)).drain(got)).isOne();
    assertThat(got).containsExactly(8);
    assertThat(first.result()).isEqualTo(Select.SENT);
  }

  @Test
  void closingFailsAWaitingSendAndWithdrawsTheOthers() throws Exception {
    LongChannel closing = new LongChannel(0);
    LongChannel other = new LongChannel(0);
    List<Send> sends = List.of(other.sending(1), closing.sending(2));
    var sender = Background.blocked(() -> select.drainOrSend(got, sends));
    closing.close();
    assertThatThrownBy(sender::result).hasCauseInstanceOf(IllegalStateException.class);
    assertThat(other.tryReceive(-1)).isEqualTo(-1);
  }

  /** A search for each would make 5 billion nodes, which no machine does within the timeout. */
  @Test
  void manySelectsLeaveOneChannelInLinearTime() {
    LongChannel done = new LongChannel(0);
    List<LongChannel> owns = Stream.generate(() -> new LongChannel(1)).limit(100_000).toList();
    List<Select<long[]>> selects =
        owns.stream().map(own -> new Select<>(List.of(done, own))).toList();
    selects.forEach(select -> Halves.beginWatch(select, Parking.threads().newWaiter()));
    long[] into = new long[1];
    for (int i = 0; i < owns.size(); i++) {
      owns.get(i).trySend(i);
      Halves.endWatch(selects.get(i));
      assertThat(selects.get(i).tryDrain(into)).isOne();
    }
  }
}
