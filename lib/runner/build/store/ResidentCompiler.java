package lib.runner.build.store;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.spi.ToolProvider;

/**
 * Runs {@code javac} or {@code kotlinc}, as its argument says, once for each line of arguments on
 * standard input, and prints the messages and then a verdict. Most of what a fresh compiler costs
 * is loading its classes, which this pays once. It exits with 1 if any compilation failed.
 */
public final class ResidentCompiler {
  static final String JAVAC = "javac";
  static final String KOTLINC = "kotlinc";
  static final String SEPARATOR = "\0";
  static final String SUCCESS = "compiler: done";
  static final String FAILURE = "compiler: failed";

  private ResidentCompiler() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    boolean anyFailed = false;
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String[] arguments = line.split(SEPARATOR, 0);
      boolean done =
          args[0].equals(JAVAC) ? javac(arguments, replies) : kotlinc(arguments, replies);
      replies.println(done ? SUCCESS : FAILURE);
      anyFailed |= !done;
    }
    System.exit(anyFailed ? 1 : 0);
  }

  private static boolean javac(String[] arguments, PrintStream messages) {
    return ToolProvider.findFirst(JAVAC).orElseThrow().run(messages, messages, arguments) == 0;
  }

  private static boolean kotlinc(String[] arguments, PrintStream messages)
      throws ReflectiveOperationException {
    // By name, so that only those who build Kotlin download its compiler.
    Class<?> compiler = Class.forName("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
    Object exitCode =
        compiler
            .getMethod("exec", PrintStream.class, String[].class)
            .invoke(compiler.getConstructor().newInstance(), messages, arguments);
    return String.valueOf(exitCode).equals("OK");
  }
}
