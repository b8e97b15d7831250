//DEPS info.picocli:picocli:4.7.7
//SOURCES *.java ../results/Format.java

package lib.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.concurrent.Callable;
import lib.results.BadInput;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What the commands share: exit codes, and one line in place of a stack trace. */
public final class Cli {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int BAD_USAGE = 2;
  public static final int REGRESSION = 3;
  public static final int INTERRUPTED = 130;

  private Cli() {}

  /** Parses the arguments, calls the command, and returns its exit code. */
  public static int execute(Callable<Integer> command, String... args) {
    // Libraries format numbers and fold case by the default locale, and our files must not.
    Locale.setDefault(Locale.ROOT);
    return parser(command)
        .setExecutionStrategy(Standard::execute)
        .setParameterExceptionHandler((e, ignored) -> fail(describe(e), BAD_USAGE))
        .setExecutionExceptionHandler(
            (e, commandLine, parsed) ->
                switch (e) {
                  case BadInput bad -> fail(String.valueOf(bad.getMessage()), BAD_USAGE);
                  case Failure failure -> fail(String.valueOf(failure.getMessage()), FAILED);
                  case IOException io -> fail(describe(io), FAILED);
                  case UncheckedIOException io when io.getCause() != null ->
                      fail(describe(io.getCause()), FAILED);
                  default -> throw e;
                })
        .execute(args);
  }

  /** A parser for the options of a command, or of a part of one. */
  public static CommandLine parser(Object options) {
    return new CommandLine(options)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpAutoWidth(true);
  }

  /** A message for the user. For several exceptions, the JDK's own is only the file's name. */
  public static String describe(IOException e) {
    return switch (e) {
      case AccessDeniedException denied -> denied.getFile() + ": permission denied";
      case NoSuchFileException missing -> missing.getFile() + ": no such file or folder";
      case FileAlreadyExistsException taken -> taken.getFile() + ": exists and is not a folder";
      default -> String.valueOf(e.getMessage());
    };
  }

  public static String describe(ParameterException e) {
    if (e instanceof UnmatchedArgumentException unknown && !unknown.getSuggestions().isEmpty()) {
      return e.getMessage() + "; did you mean " + String.join(", ", unknown.getSuggestions()) + "?";
    }
    return String.valueOf(e.getMessage())
        .replaceFirst("^Invalid value for option '(\\S+)'.*?: it needs", "$1 needs");
  }

  private static int fail(String message, int exitCode) {
    System.err.println("error: " + message);
    return exitCode;
  }
}
