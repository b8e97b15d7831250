package lib.runner.launch;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lib.results.Status;
import org.apache.commons.lang3.StringUtils;

/** What a program printed. Only the names of its exceptions' classes may be shared. */
record Output(String text) {
  private static final int LONGEST_GIST = 400;
  private static final int MOST_EXCEPTIONS = 3;

  /** A class at the head of a stack trace, or as the JVM names it when it gives up. */
  private static final Pattern EXCEPTION =
      Pattern.compile(
          "(?m)^(?:Exception in thread \".*\" |Caused by: |Terminating due to |\\t)?"
              + "((?:[\\w$]+\\.)*[A-Z][\\w$]*(?:Exception|Error|Throwable))(?=: |$)");

  /**
   * What a JVM prints for a library that uses sun.misc.Unsafe, as JMH does. It is never the cause.
   */
  private static final Predicate<String> UNSAFE_WARNING =
      Pattern.compile("WARNING: (.*sun\\.misc\\.Unsafe|Please consider reporting).*")
          .asMatchPredicate();

  private static final Pattern NO_HEAP =
      Pattern.compile(
          "Could not reserve enough space|insufficient memory for the Java Runtime|Failed to"
              + " (reserve|commit|allocate initial)|Could not reserve|Unable to allocate \\d+KB");

  /** The JVM's own words, without the flag's value that follows them. */
  private static final Pattern REFUSAL =
      Pattern.compile(
          "Initial heap size set to a larger value than the maximum heap size|Too small"
              + " (maximum|initial) heap|Invalid (maximum|initial) heap size|Unrecognized (VM"
              + " )?option|Multiple garbage collectors selected");

  /** The start and end, after a colon, since runtimes name the cause in one or the other. */
  String gist() {
    StringBuilder gist = new StringBuilder();
    int frames = 0;
    for (String line :
        text.lines().filter(StringUtils::isNotBlank).filter(UNSAFE_WARNING.negate()).toList()) {
      // Of each stack trace, the first frame is enough.
      frames = Character.isWhitespace(line.charAt(0)) ? frames + 1 : 0;
      if (frames <= 1) {
        gist.append(' ').append(line.strip());
      }
    }
    return gist.isEmpty()
        ? ""
        : ":" + StringUtils.abbreviateMiddle(gist.toString(), " ... ", LONGEST_GIST);
  }

  /** Why its JVM did not start, or the classes of its exceptions, after a colon. Else empty. */
  String exceptions() {
    if (NO_HEAP.matcher(text).find()) {
      return ": the JVM could not get the memory for its heap";
    }
    Matcher refusal = REFUSAL.matcher(text);
    if (refusal.find()) {
      return ": the JVM did not start: " + refusal.group();
    }
    List<String> classes =
        EXCEPTION
            .matcher(text)
            .results()
            .map(found -> found.group(1))
            .distinct()
            .limit(MOST_EXCEPTIONS)
            .toList();
    return classes.isEmpty() ? "" : ": " + String.join(", ", classes);
  }

  NoSample explaining(Status status, String what) {
    return new NoSample(status, what + gist(), what + exceptions());
  }
}
