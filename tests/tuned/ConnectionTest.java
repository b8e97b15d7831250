package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Random;
import lib.tuned.fibers.Connection;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Listener;
import lib.tuned.fibers.Scheduler;
import lib.tuned.fibers.Scope;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class ConnectionTest {
  private static final Duration HOUR = Duration.ofHours(1);

  /** With one worker, a wait that held it would stop everything else. */
  @AutoClose private final Scheduler scheduler = new Scheduler(1);

  private static final SocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @AutoClose private Listener listener;
  @AutoClose private Connection client;
  @AutoClose private Connection server;

  @BeforeEach
  void connect() throws Exception {
    listener = new Listener(scheduler, ANY_PORT);
    Fiber<Connection> accepted = Background.parked(scheduler.spawn(listener::accept));
    client = scheduler.spawn(() -> Connection.open(scheduler, listener.address())).join();
    server = accepted.join();
  }

  @Test
  void moreThanTheKernelBuffersPassesBetweenTwoFibersOfOneWorker() throws Exception {
    byte[] sent = new byte[16 << 20];
    new Random(1).nextBytes(sent);
    scheduler.start(
        () -> {
          client.write(ByteBuffer.wrap(sent));
          client.close();
        });
    ByteBuffer received = ByteBuffer.allocate(sent.length + 1);
    scheduler
        .start(
            () -> {
              while (server.read(received) >= 0) {
                assertThat(received.hasRemaining()).isTrue();
              }
            })
        .join();
    assertThat(received.flip().mismatch(ByteBuffer.wrap(sent))).isEqualTo(-1);
  }

  @Test
  void aReadThatTimesOutOrIsCancelledLosesNoByte() throws Exception {
    ByteBuffer into = ByteBuffer.allocate(8);
    assertThatThrownBy(() -> server.read(into, Duration.ofMillis(2)))
        .isInstanceOf(SocketTimeoutException.class);
    Fiber<Integer> reader = Background.parked(scheduler.spawn(() -> server.read(into, HOUR)));
    assertThatThrownBy(() -> server.read(into)).hasMessageContaining("another task");
    reader.cancel();
    assertThatThrownBy(reader::join).hasCauseInstanceOf(InterruptedException.class);
    client.write(ByteBuffer.wrap(new byte[3]));
    assertThat(server.read(into)).isEqualTo(3);
  }

  @Test
  void aWriteThatTimesOutSaysHowFarItGot() {
    ByteBuffer from = ByteBuffer.allocate(64 << 20);
    assertThatThrownBy(() -> client.write(from, Duration.ofMillis(2)))
        .isInstanceOf(SocketTimeoutException.class);
    assertThat(from.position()).isStrictlyBetween(0, from.limit());
  }

  @Test
  void closingWakesItsOwnReaderAndEndsThePeersStream() throws Exception {
    Fiber<Integer> peer = scheduler.spawn(() -> client.read(ByteBuffer.allocate(1)));
    try (Scope scope = new Scope(scheduler)) {
      Background.parked(scope.fork(() -> server.read(ByteBuffer.allocate(1))));
      server.close();
      assertThatThrownBy(scope::join).hasCauseInstanceOf(ClosedChannelException.class);
    }
    assertThat(peer.join()).isEqualTo(-1);
  }

  @Test
  void aClosedListenerFreesItsPortWithNobodyWaiting() throws Exception {
    SocketAddress address = listener.address();
    try (Socket outsider = new Socket()) {
      outsider.connect(address);
      listener.accept().close();
      assertThat(outsider.getInputStream().read()).isEqualTo(-1);
    }
    listener.close();
    assertThatThrownBy(
            () -> {
              while (true) {
                Connection.open(scheduler, address).close();
              }
            })
        .isInstanceOf(IOException.class);
  }

  @Test
  void aSocketIsServedAlthoughOtherFibersNeverStop() throws Exception {
    Fiber<Integer> reader =
        Background.parked(scheduler.spawn(() -> server.read(ByteBuffer.allocate(1))));
    scheduler.start(
        () -> {
          client.write(ByteBuffer.allocate(1));
          while (!reader.hasEnded()) {
            Fiber.yieldNow();
          }
        });
    assertThat(reader.join()).isOne();
  }
}
