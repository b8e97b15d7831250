package lib.flame;

import java.io.IOException;
import java.nio.file.Path;
import lib.runner.launch.Extras;

/** Records a whole run, and afterwards keeps the samples of its timed passes. */
interface Profiler {
  /** The wrapper and options that make a run record into the folder. */
  Extras recordInto(Path folder) throws IOException;

  /** The samples that were taken within the timed spans. */
  Stacks read(Path folder, TimedSpans timed) throws IOException;
}
