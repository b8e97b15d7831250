package lib.runner;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import lib.runner.schedule.Costs;
import lib.runner.schedule.Schedule;
import org.apache.commons.lang3.StringUtils;

/**
 * A bar on a terminal, and a line for each match elsewhere. It is drawn only between matches: a
 * library's bar would wake a thread while a child is measured.
 */
public record Progress(PrintStream out, boolean terminal) {
  private static final int BAR_WIDTH = 16;

  /** A line that wraps cannot be redrawn, and no terminal is narrower. */
  private static final int LINE_WIDTH = 79;

  private static final String ERASE_LINE = "\r\033[K";

  public static Progress onStandardError() throws IOException, InterruptedException {
    // Java can tell this only of standard input and output.
    Process test =
        new ProcessBuilder("bash", "-c", "test -t 2").redirectError(Redirect.INHERIT).start();
    return new Progress(System.err, test.waitFor() == 0 && !"dumb".equals(System.getenv("TERM")));
  }

  public void starting(Schedule.Step step, String remark) {
    starting(step.done(), step.total(), step.left(), step.match().label() + remark);
  }

  public void starting(int done, int total, Duration left, String label) {
    String count = "%d/%d, %s left: %s".formatted(done + 1, total, Costs.roughly(left), label);
    if (terminal) {
      String bar = StringUtils.rightPad("#".repeat(BAR_WIDTH * done / total), BAR_WIDTH, '.');
      out.print(ERASE_LINE + StringUtils.abbreviate("[" + bar + "] " + count, LINE_WIDTH));
      out.flush();
    } else {
      out.println(count);
    }
  }

  /** Prints a line above the bar, without the control characters that a terminal would obey. */
  public void say(String line) {
    clear();
    out.println(line.replaceAll("\\p{Cc}+", " "));
  }

  public void clear() {
    out.print(terminal ? ERASE_LINE : "");
    out.flush();
  }
}
