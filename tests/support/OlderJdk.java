package tests.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** A JDK 21, which the variable JDK21_HOME names. A test that needs it skips without. */
public final class OlderJdk {
  private OlderJdk() {}

  public static String home() {
    String home = System.getenv("JDK21_HOME");
    assumeTrue(home != null, "needs JDK21_HOME");
    return home;
  }
}
