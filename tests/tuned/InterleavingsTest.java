//DEPS org.jetbrains.lincheck:lincheck:3.7
//RUNTIME_OPTIONS -XX:+EnableDynamicAgentLoading

package tests.tuned;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import lib.tuned.LongChannel;
import lib.tuned.Mutex;
import lib.tuned.Select;
import lib.tuned.SpinGuarded;
import lib.tuned.carriers.CarrierInsides;
import lib.tuned.fibers.RunQueue;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Release;

/**
 * Lincheck's model checker runs each {@link Race} under many schedules, and fails on a wrong result
 * or a thread that never ends. It assumes sequential consistency; the stress tests do not.
 */
@Isolated("Lincheck instruments the whole JVM")
@Release
public class InterleavingsTest {
  /** Lower, and a race planted in the channel, select, lock or queue may go unseen. */
  private static final int SCHEDULES = 500;

  @ParameterizedTest
  @ValueSource(
      classes = {
        TwoReceivers.class,
        SendersAgainstClose.class,
        SelectOverTwo.class,
        MutexOfThree.class,
        OwnerAndThieves.class,
        CarrierInsides.OwnerAndTwoThieves.class,
        CarrierInsides.TaskAgainstSearchers.class,
        GivingUp.TimeoutsAgainstSends.class,
        GivingUp.CancelsAgainstClose.class,
        GivingUp.SelectsThatSend.class,
        GivingUp.MutexWithTimeouts.class
      })
  void noScheduleGoesWrong(Class<?> race) throws NoSuchMethodException {
    List<List<Actor>> threads = new ArrayList<>();
    for (String name : List.of("first", "second", "third")) {
      threads.add(List.of(new Actor(race.getMethod(name), List.of())));
    }
    Actor validation = new Actor(race.getMethod("validate"), List.of());
    new ModelCheckingOptions()
        .iterations(0)
        .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(), validation))
        .invocationsPerIteration(SCHEDULES)
        // Blocking operations have no sequential run to compare with, so the race validates itself.
        .verifier(EpsilonVerifier.class)
        .minimizeFailedScenario(false)
        // Lincheck instruments classes during the first run, which is slow on a loaded machine.
        .invocationTimeout$lincheck(TimeUnit.MINUTES.toMillis(3))
        // A counted pause would look like a livelock.
        .addGuarantee(
            forClasses(SpinGuarded.class.getName(), Mutex.class.getName())
                .methods("pause")
                .ignore())
        .check(race);
  }

  public static class TwoReceivers extends Race {
    private final LongChannel channel = new LongChannel(1, PARKING);

    @Override
    public void first() throws InterruptedException {
      sendAndClose(channel, 1, 2, 3);
    }

    @Override
    public void second() throws InterruptedException {
      drainAll(channel::drain);
    }

    @Override
    public void third() throws InterruptedException {
      keep(channel.receive(0));
    }

    @Override
    boolean keepsOrder() {
      return true;
    }
  }

  public static class SendersAgainstClose extends Race {
    private final LongChannel channel = new LongChannel(0, PARKING);

    @Override
    public void first() throws InterruptedException {
      sendAndClose(channel, 1, 2);
    }

    @Override
    public void second() throws InterruptedException {
      drainAll(channel::drain);
    }

    @Override
    public void third() throws InterruptedException {
      try {
        channel.send(3);
      } catch (IllegalStateException closed) {
        others.add(3L);
      }
    }
  }

  public static class SelectOverTwo extends Race {
    private final LongChannel buffered = new LongChannel(1, PARKING);
    private final LongChannel rendezvous = new LongChannel(0, PARKING);

    @Override
    public void first() throws InterruptedException {
      sendAndClose(buffered, 1, 2);
    }

    @Override
    public void second() throws InterruptedException {
      drainAll(new Select<>(List.of(buffered, rendezvous))::drain);
    }

    @Override
    public void third() throws InterruptedException {
      sendAndClose(rendezvous, 3);
    }
  }

  public static class MutexOfThree extends Race {
    private final Mutex mutex = new Mutex(PARKING);
    private long visits;

    @Override
    public void first() {
      visit();
    }

    @Override
    public void second() {
      visit();
    }

    @Override
    public void third() {
      visit();
    }

    private void visit() {
      mutex.lock();
      some.add(++visits);
      mutex.unlock();
    }
  }

  public static class OwnerAndThieves extends Race {
    private final RunQueue<Long> queue = new RunQueue<>();

    @Override
    public void first() {
      queue.putNext(1L);
      queue.putNext(2L);
      some.add(queue.rotate(3L));
      if (queue.takeNewest(3L)) {
        some.add(3L);
      }
      for (Long task = queue.poll(); task != null; task = queue.poll()) {
        some.add(task);
      }
    }

    @Override
    public void second() {
      queue.stealHalf(queue.mark()).forEach(this::keep);
    }

    @Override
    public void third() {
      Long next = queue.pollNext();
      keep(next == null ? 0 : next);
    }
  }
}
