package lib.harness;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** This JVM's own account of how it was started, for the runner to check. */
final class Jvm {
  private static final Pattern SWITCH = Pattern.compile("-XX:([+-])(\\w+)");

  private Jvm() {}

  /** The flags it was given, without the switches that it ignored or overrode. */
  static List<String> flagsInForce() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(Jvm::isInForce)
        .toList();
  }

  /** The file names on the class path, after the script's own jar. */
  static List<String> libraries() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .skip(1)
        .map(entry -> new File(entry).getName())
        .toList();
  }

  private static boolean isInForce(String flag) {
    Matcher parts = SWITCH.matcher(flag);
    var hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    if (!parts.matches() || hotSpot == null) {
      return true;
    }
    try {
      boolean on = Boolean.parseBoolean(hotSpot.getVMOption(parts.group(2)).getValue());
      return on == parts.group(1).equals("+");
    } catch (IllegalArgumentException unknownToThisJvm) {
      return false;
    }
  }
}
