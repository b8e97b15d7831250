package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import lib.tuned.carriers.CarrierInsides;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.OlderJdk;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

/** Unchanged programs under the jar that install/library builds. */
@Slow
class AgentTest {
  private static final Path PROGRAMS = Sandbox.ROOT.resolve("tests/stubs/scheduler");
  private static final String AGENT = "@dist/handoff-scheduler.args";
  private static final String THIS_JDK = System.getProperty("java.home");

  private static final String ON_ANY =
      "runsOnOurCarriers sockets monitors sleepsInAMonitor timersAndThreadLocals dumpsAndRecordings"
          + " aPairStarvesNobody storm forgetsEndedThreads fallsAsleep makesUpForBlocking";

  @TempDir static Path folder;

  @BeforeAll
  static void build() throws Exception {
    new Sandbox(folder).shell("'" + Sandbox.ROOT.resolve("install/library") + "'");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 64})
  void everythingWorksAsBefore(int carriers) throws Exception {
    holdsOn(THIS_JDK, carriers);
  }

  @Release
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 64})
  void andOnTheOlderJdk(int carriers) throws Exception {
    holdsOn(OlderJdk.home(), carriers);
  }

  @Test
  void scopedValuesAndTheSchedulersBeanWork() throws Exception {
    assertThat(run(THIS_JDK, 1, "Managed.java", "")).containsExactly("kept", "3 3");
  }

  @Test
  void theJdkDoesNotSpinForAPartnerOnTheSameCarrier() throws Exception {
    String opens = "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED";
    assertThat(run(THIS_JDK, 1, "Spinning.java", "", opens)).containsExactly("false true false");
  }

  @Test
  void theJdksManagementAgentStillStarts() throws Exception {
    assertThat(run(THIS_JDK, 1, "Unchanged.java", "servesJmx", "-Dcom.sun.management.jmxremote"))
        .containsExactly("servesJmx");
  }

  /** This one starts it as a -javaagent. */
  @Release
  @Test
  void aRealServerAnswersEveryRequest() throws Exception {
    var ended =
        new Sandbox(folder)
            .with("JAVA_TOOL_OPTIONS", "-javaagent:" + folder.resolve("dist/handoff-scheduler.jar"))
            .jbang(PROGRAMS.resolve("Served.java"), List.of())
            .await();
    assertThat(ended.out()).as(ended.err()).isEqualTo("5000 true\n");
  }

  @Test
  void anUnknownJdkIsNamedAndLeftAlone() {
    assertThat(CarrierInsides.obstacleOn(26))
        .isEqualTo("it knows JDK 21 and 25, and this is JDK 26");
  }

  private static void holdsOn(String jdk, int carriers) throws Exception {
    String scenarios = (carriers > 1 ? "aSpinningWakerStarvesNobody " : "") + ON_ANY;
    assertThat(run(jdk, carriers, "Unchanged.java", scenarios))
        .containsExactly(scenarios.split(" "));
  }

  /** Only a lost wake-up or a starved thread takes as long as the timeout. */
  private static List<String> run(
      String jdk, int carriers, String program, String arguments, String... flags)
      throws Exception {
    return new Sandbox(folder)
        .shell(
            "timeout 200 '%s/bin/java' %s -Djdk.virtualThreadScheduler.parallelism=%d '%s' %s"
                .formatted(
                    jdk,
                    AGENT + " " + String.join(" ", flags),
                    carriers,
                    PROGRAMS.resolve(program),
                    arguments))
        .lines()
        .toList();
  }
}
