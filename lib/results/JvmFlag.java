package lib.results;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells JVM flags apart, and removes their free text for shared files, since it could be secret.
 */
public final class JvmFlag {
  public static final String WITHHELD = "(withheld)";
  public static final String NO_HUGE_PAGES = "-XX:-UseTransparentHugePages";

  public static final Predicate<String> FIRST_HEAP =
      Pattern.compile("-Xms.*|-XX:((Initial|Min)HeapSize|InitialRAMPercentage)=.*")
          .asMatchPredicate();
  public static final Predicate<String> HEAP_LIMIT =
      Pattern.compile("-Xmx.*|-XX:(MaxHeapSize|MaxRAM|(Max|Min)RAMPercentage)=.*")
          .asMatchPredicate();

  private static final Pattern HEAP_SIZE =
      Pattern.compile("(?:-Xm[sx]|-XX:\\w+HeapSize=)((\\d{1,12})([kKmMgGtT]?))");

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

  /** A size of the heap, as it was typed and rounded up to MiB. */
  public record HeapSize(String text, long mib) {}

  private JvmFlag() {}

  /** The size that the last flag of this kind sets. Empty if there is none, or it sets a share. */
  public static Optional<HeapSize> sizeIn(List<String> flags, Predicate<String> kind) {
    return flags.reversed().stream()
        .filter(kind)
        .findFirst()
        .map(HEAP_SIZE::matcher)
        .filter(Matcher::matches)
        .map(size -> new HeapSize(size.group(1), mibOf(size)));
  }

  private static long mibOf(Matcher size) {
    String unit = size.group(3).toLowerCase(Locale.ROOT);
    int power = unit.isEmpty() ? 0 : 1 + "kmgt".indexOf(unit);
    return (long) Math.ceil(Long.parseLong(size.group(2)) * Math.pow(1024, power - 2));
  }

  public static String shared(String flag) {
    if (HARMLESS.matcher(flag).matches()) {
      return flag;
    }
    Matcher name = NAME.matcher(flag);
    String kept = name.lookingAt() ? name.group() : "";
    return kept.equals(flag) ? flag : kept + WITHHELD;
  }
}
