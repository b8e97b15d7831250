package lib.runner.catalog;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells JVM flags apart, and removes their free text for shared files, since it could be secret.
 */
public final class JvmFlag {
  public static final String WITHHELD = "(withheld)";

  public static final Predicate<String> FIRST_HEAP =
      Pattern.compile("-Xms.*|-XX:((Initial|Min)HeapSize|InitialRAMPercentage)=.*")
          .asMatchPredicate();
  public static final Predicate<String> HEAP_LIMIT =
      Pattern.compile("-Xmx.*|-XX:(MaxHeapSize|MaxRAM|(Max|Min)RAMPercentage)=.*")
          .asMatchPredicate();

  private static final String NUMBER = "-?\\d{1,19}(\\.\\d+)?[kKmMgGtT]?";
  private static final String MODULES =
      "--(add-(opens|exports|reads|modules)|enable-native-access)";

  /** Flags whose values can only be numbers, switches or the JVM's own words. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          String.join(
              "|",
              "-XX:[+-]\\w+",
              "-XX:\\w+=" + NUMBER,
              "-XX:(Shenandoah\\w+|NativeMemoryTracking|CompilationMode)=[a-z-]+",
              "-X(mx|ms|mn|ss)" + NUMBER,
              "-Xshare:(on|off|auto)",
              "-D[^=]*(=(" + NUMBER + "|(?i:true|false))?)?",
              MODULES + "=[\\w./=,-]+",
              "(java|jdk)\\.[\\w.]+/[\\w.]+=ALL-UNNAMED"));

  /** A property's or an option's name, or an agent's file, with what separates it from the rest. */
  private static final Pattern NAME =
      Pattern.compile(
          "-D[^=]*=|-XX:\\w+=?|-(javaagent|agentlib|agentpath):[^=]*=?|--?[A-Za-z][\\w-]*[:=]?");

  private JvmFlag() {}

  public static String shared(String flag) {
    if (HARMLESS.matcher(flag).matches()) {
      return flag;
    }
    Matcher name = NAME.matcher(flag);
    String kept = name.lookingAt() ? name.group() : "";
    return kept.equals(flag) ? flag : kept + WITHHELD;
  }
}
