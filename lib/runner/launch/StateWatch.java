package lib.runner.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import lib.results.Cell;
import lib.results.Gap;
import lib.stats.MachineStates;

/**
 * Puts the turns of one match off while the machine is not in its usual state. It goes by the gap
 * between two CPUs alone, and never by a program's times, so a program's own pauses still count.
 */
public final class StateWatch {
  /** While both CPUs sleep, a hypervisor may place them anew. */
  private static final Duration NAP = Duration.ofMillis(2);

  private final Probe probe;
  private final MachineStates states;
  private final Map<Cell, List<Gap>> gaps = new HashMap<>();
  private double patienceMs;
  private OptionalInt beforeTurn = OptionalInt.empty();

  /** Reads the gap in nanoseconds, if it can. */
  public interface Probe {
    Probe NONE = OptionalInt::empty;

    OptionalInt read() throws InterruptedException;
  }

  /** {@code patience} is for all the match's turns together. {@code states} learns each reading. */
  public StateWatch(Probe probe, MachineStates states, Duration patience) {
    this.probe = probe;
    this.states = states;
    this.patienceMs = (double) patience.toMillis();
  }

  /** Returns when the cell's turn may begin. */
  public void awaitUsualState(Cell cell) throws InterruptedException {
    beforeTurn = probe.read();
    while (patienceMs > 0 && beforeTurn.isPresent() && !states.isUsual(beforeTurn.getAsInt())) {
      int gapNs = beforeTurn.getAsInt();
      long began = System.nanoTime();
      Thread.sleep(NAP);
      beforeTurn = probe.read();
      // A suspension of the runner must not outweigh all other readings.
      double ms = Math.min(patienceMs, (System.nanoTime() - began) / 1e6);
      patienceMs -= ms;
      add(cell, new Gap(gapNs, ms, true));
    }
  }

  public void turnEnded(Cell cell, Duration length) {
    beforeTurn.ifPresent(ns -> add(cell, new Gap(ns, length.toNanos() / 1e6, false)));
  }

  /** In their order, rounded for storing. */
  public List<Gap> gapsOf(Cell cell) {
    return gaps.getOrDefault(cell, List.of()).stream()
        .map(gap -> new Gap(Math.rint(gap.ns()), Math.ceil(gap.ms()), gap.putOff()))
        .toList();
  }

  /** Joins it to the stretch before it if they are alike, which keeps a stored line short. */
  private void add(Cell cell, Gap gap) {
    states.add(gap);
    List<Gap> known = gaps.computeIfAbsent(cell, _ -> new ArrayList<>());
    if (known.isEmpty()
        || known.getLast().putOff() != gap.putOff()
        || !MachineStates.areOneState(known.getLast().ns(), gap.ns())) {
      known.add(gap);
      return;
    }
    Gap last = known.removeLast();
    double ms = last.ms() + gap.ms();
    known.add(new Gap((last.ns() * last.ms() + gap.ns() * gap.ms()) / ms, ms, gap.putOff()));
  }
}
