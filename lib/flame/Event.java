package lib.flame;

import java.util.Locale;

/** What a profile samples. */
public enum Event {
  /** async-profiler uses perf events, and a CPU timer where those are denied. */
  CPU("event=cpu,interval=1ms", "CPU time"),
  WALL("wall=2ms,nobatch", "wall-clock time, waiting threads included"),
  ALLOC("alloc=64k", "bytes allocated"),
  LOCK("lock=0", "time spent waiting for locks");

  final String agentOptions;
  final String widthMeans;

  Event(String agentOptions, String widthMeans) {
    this.agentOptions = agentOptions;
    this.widthMeans = widthMeans;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
