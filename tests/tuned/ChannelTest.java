package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.stream.LongStream;
import lib.tuned.Channel;
import lib.tuned.LongChannel;
import lib.tuned.Mutex;
import lib.tuned.ObjectChannel;
import lib.tuned.Parking;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(Background.PATIENCE_SECONDS)
class ChannelTest {
  private static final long NONE = -1;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 100, 1024, 10_000})
  void holdsExactlyItsCapacity(int capacity) {
    LongChannel channel = new LongChannel(capacity);
    assertThat(LongStream.range(0, 20_000).takeWhile(channel::trySend).count()).isEqualTo(capacity);
  }

  @Test
  void anUnboundedRingKeepsOrderAsItGrowsWhileWrapped() throws Exception {
    LongChannel words = new LongChannel(Channel.UNBOUNDED);
    ObjectChannel<Long> items = new ObjectChannel<>(Channel.UNBOUNDED);
    long oldest = 0;
    for (long i = 0; i < 30_000; i++) {
      words.send(i);
      items.send(i);
      if (i % 3 == 0) {
        assertThat(words.receive(NONE)).isEqualTo(oldest);
        assertThat(items.receive()).isEqualTo(oldest++);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void waitingSendersAreServedInOrderBehindTheBuffer(int capacity) throws Exception {
    LongChannel channel = filled(capacity);
    var first = Background.blockedDoing(() -> channel.send(capacity));
    var second = Background.blockedDoing(() -> channel.send(capacity + 1));
    assertThat(channel.receive(NONE)).isZero();
    assertThat(first.result()).isTrue();
    assertThat(second.task()).isNotDone();

    long[] rest = new long[capacity + 1];
    assertThat(channel.drain(rest)).isEqualTo(rest.length);
    assertThat(rest).isEqualTo(LongStream.rangeClosed(1, capacity + 1).toArray());
    assertThat(second.result()).isTrue();
  }

  @Test
  void closingFailsSendersAndKeepsWhatIsBuffered() throws Exception {
    LongChannel channel = filled(1);
    var sender = Background.blockedDoing(() -> channel.send(7));
    channel.close();
    channel.close();
    assertThatThrownBy(sender::result).hasCauseInstanceOf(IllegalStateException.class);
    assertThatIllegalStateException().isThrownBy(() -> channel.trySend(8));
    assertThat(channel.receive(NONE)).isZero();
    assertThat(channel.receive(NONE)).isEqualTo(NONE);
    assertThat(channel.tryDrain(new long[1])).isEqualTo(Channel.CLOSED);
  }

  @Test
  void closingReleasesEveryReceiver() throws Exception {
    ObjectChannel<String> channel = new ObjectChannel<>(1);
    var receiver = Background.blocked(channel::receive);
    var drainer = Background.blocked(() -> channel.drain(new Object[4]));
    channel.close();
    assertThat(receiver.result()).isNull();
    assertThat(drainer.result()).isEqualTo(Channel.CLOSED);
  }

  @Test
  void anInterruptedSendIsNotDelivered() throws Exception {
    LongChannel channel = filled(0);
    var before = Background.blockedDoing(() -> channel.send(1));
    var interrupted = Background.blockedDoing(() -> channel.send(2));
    interrupted.thread().interrupt();
    assertThatThrownBy(interrupted::result).hasCauseInstanceOf(InterruptedException.class);
    var after = Background.blockedDoing(() -> channel.send(3));
    long[] got = new long[3];
    assertThat(channel.drain(got)).isEqualTo(2);
    assertThat(got).startsWith(1, 3);
    assertThat(before.result() && after.result()).isTrue();
  }

  @Test
  void anInterruptThatRacesWithASendLosesNoMessage() throws Exception {
    for (long message = 0; message < 200; message++) {
      LongChannel channel = new LongChannel(1);
      var receiver = Background.blocked(() -> receiveUnlessInterrupted(channel));
      receiver.thread().interrupt();
      channel.send(message);
      channel.close();
      assertThat(List.of(receiver.result(), channel.receive(NONE)))
          .containsExactlyInAnyOrder(message, NONE);
    }
  }

  @Test
  void letsGoOfDeliveredObjects() throws Exception {
    ObjectChannel<Object> channel = new ObjectChannel<>(4);
    channel.send(new Object());
    channel.send(new Object());
    var received = new WeakReference<>(channel.receive());
    Object[] batch = new Object[1];
    channel.drain(batch);
    var drained = new WeakReference<>(batch[0]);
    batch[0] = null;
    System.gc();
    assertThat(received.get()).isNull();
    assertThat(drained.get()).isNull();
    assertThat(channel.tryDrain(batch)).isZero();
  }

  @Test
  void refusesBadArgumentsAndStillWorks() throws Exception {
    assertThatIllegalArgumentException().isThrownBy(() -> new LongChannel(-1));
    ObjectChannel<String> channel = new ObjectChannel<>(1);
    assertThatNullPointerException().isThrownBy(() -> channel.send(null));
    channel.send("kept");
    assertThatIllegalArgumentException().isThrownBy(() -> channel.drain(new Object[0]));
    assertThatThrownBy(() -> channel.drain(new Integer[1])).isInstanceOf(ArrayStoreException.class);
    assertThat(channel.receive()).isEqualTo("kept");
    assertThatNullPointerException().isThrownBy(() -> new LongChannel(0, null));
    assertThatNullPointerException().isThrownBy(() -> new Mutex(null));
  }

  @Test
  void drainsIntoAnArrayOfItsOwnType() throws Exception {
    ObjectChannel<String> channel = new ObjectChannel<>(0);
    String[] batch = new String[2];
    var receiver = Background.blocked(() -> channel.drain(batch));
    channel.send("tea");
    assertThat(receiver.result()).isOne();
    assertThat(batch).containsExactly("tea", null);
    channel.close();
    assertThat(channel.drain(batch)).isEqualTo(Channel.CLOSED);
  }

  @Test
  void aMessageThatAnArrayCannotHoldStaysInTheChannel() throws Exception {
    ObjectChannel<Object> channel = new ObjectChannel<>(4);
    for (Object message : List.of("a", "b", 3, "d")) {
      channel.send(message);
    }
    String[] batch = new String[4];
    assertThat(channel.drain(batch)).isEqualTo(2);
    assertThatThrownBy(() -> channel.drain(batch)).isInstanceOf(ArrayStoreException.class);
    assertThat(channel.receive()).isEqualTo(3);
    assertThat(channel.tryDrain(batch)).isOne();
    assertThat(batch).startsWith("d", "b");
  }

  @Test
  @Timeout(value = Background.PATIENCE_SECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aParkingThatFailsLeavesTheChannelUsable() throws Exception {
    Parking throwing =
        () -> {
          throw new UnsupportedOperationException();
        };
    for (Parking broken : List.of(throwing, () -> null)) {
      LongChannel channel = new LongChannel(1, broken);
      assertThatThrownBy(() -> channel.receive(-1)).isInstanceOf(RuntimeException.class);
      channel.send(1);
      assertThatThrownBy(() -> channel.send(2)).isInstanceOf(RuntimeException.class);
      assertThat(channel.receive(-1)).isOne();
      assertThat(channel.tryDrain(new long[1])).isZero();
    }
  }

  private static long receiveUnlessInterrupted(LongChannel channel) {
    try {
      return channel.receive(NONE);
    } catch (InterruptedException e) {
      return NONE;
    }
  }

  private static LongChannel filled(int capacity) throws InterruptedException {
    LongChannel channel = new LongChannel(capacity);
    for (long i = 0; i < capacity; i++) {
      channel.send(i);
    }
    return channel;
  }
}
