package lib.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The flags that every command has. */
@Command(version = "Handoff " + Standard.VERSION)
public final class Standard {
  static final String VERSION = "0.1.0";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--completion",
      help = true,
      description = "Print a completion script for bash and zsh.")
  boolean completion;

  /** Prints the completion script if it is asked for, and otherwise runs the command. */
  static int execute(ParseResult parsed) {
    if (!parsed.hasMatchedOption("--completion")) {
      return new CommandLine.RunLast().execute(parsed);
    }
    System.out.print(
        AutoComplete.bash(parsed.commandSpec().name(), parsed.commandSpec().commandLine()));
    return Cli.DONE;
  }
}
