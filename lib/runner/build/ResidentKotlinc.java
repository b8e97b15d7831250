package lib.runner.build;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;

/**
 * Runs the Kotlin compiler once for each line of arguments on standard input, and prints its
 * messages and then a verdict. Most of what a fresh compiler costs is loading its classes, which
 * this pays once. It exits with 1 if any compilation failed.
 */
public final class ResidentKotlinc {
  static final String SEPARATOR = "\0";
  static final String VERDICT = "kotlinc: ";
  static final String SUCCESS = VERDICT + "OK";

  private ResidentKotlinc() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    // By name, so that only those who build Kotlin download its compiler.
    Class<?> compiler = Class.forName("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
    Method exec = compiler.getMethod("exec", PrintStream.class, String[].class);
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    boolean failed = false;
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      Object fresh = compiler.getConstructor().newInstance();
      String verdict = VERDICT + exec.invoke(fresh, replies, line.split(SEPARATOR, 0));
      replies.println(verdict);
      failed |= !verdict.equals(SUCCESS);
    }
    System.exit(failed ? 1 : 0);
  }
}
