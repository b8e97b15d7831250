package lib.tuned.carriers;

import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.vm.ContinuationSupport;

/**
 * Puts the scheduler in place as this class is initialized. {@link Agent} has two classes of the
 * JDK call it, just before they need a scheduler.
 */
public final class FirstUse {
  static {
    try {
      JdkHook.install();
    } catch (Throwable e) {
      Agent.giveUp("it does not fit this JVM (" + e + ")");
    }
  }

  private FirstUse() {}

  /** The JDK asks this before it makes a virtual thread. */
  public static boolean isSupported() {
    return ContinuationSupport.isSupported();
  }

  /** The MXBean asks this for the scheduler. */
  public static JavaLangAccess getJavaLangAccess() {
    return SharedSecrets.getJavaLangAccess();
  }
}
