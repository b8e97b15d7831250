package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.tuned.carriers.CarrierInsides;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  private static final String JAVA_AGENT = "-javaagent:dist/handoff-scheduler.jar";
  private static final String MODULAR = " -p app.jar -m app/app.Main";
  private static final String THIS_JDK = System.getProperty("java.home");

  private static final String ON_ANY =
      "runsOnOurCarriers sockets monitors sleepsInAMonitor timersAndThreadLocals dumpsAndRecordings"
          + " aPairStarvesNobody storm forgetsEndedThreads fallsAsleep makesUpForBlocking";

  private static final String OVERFLOWS = "overflowInAVirtualThread overflowInAPlatformThread";
  private static final String CROWDED =
      "aYieldLetsInAThreadFromOutside aYieldLetsInAReader aPinnedThreadReads";

  private static final List<String> ALL_HONOURED =
      List.of(
          "threads before use: 0",
          "carriers: 1, ours: 1",
          "pollers: 0",
          "common pool: 37",
          "IPv4 only");

  @TempDir static Path folder;

  @BeforeAll
  static void build() throws Exception {
    new Sandbox(folder)
        .shell(
            """
            '%1$s/install/library' --no-javadoc
            javac() { '%2$s/bin/javac' -J-XX:TieredStopAtLevel=1 --release 21 "$@"; }
            javac -d classes '%3$s'/{Unchanged,Exhausted,Crowded,Entries,Sabotaged,Spinning}.java
            javac -d app '%3$s'/modular/{module-info,app/Main}.java
            '%2$s/bin/jar' --create --file app.jar -C app .
            """
                .formatted(Sandbox.ROOT, THIS_JDK, PROGRAMS));
  }

  @Test
  void everythingWorksAsBefore() throws Exception {
    holdsOn(THIS_JDK, 2);
  }

  @Release
  @ParameterizedTest
  @ValueSource(ints = {1, 64})
  void andWithOneCarrierOrMany(int carriers) throws Exception {
    holdsOn(THIS_JDK, carriers);
  }

  @Release
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 64})
  void andOnTheOlderJdk(int carriers) throws Exception {
    holdsOn(OlderJdk.home(), carriers);
  }

  @Test
  void anOverflowAtAnyDepthStopsNoOtherThread() throws Exception {
    // In the interpreter each call can overflow, and the depths are the same in every round.
    holds(THIS_JDK, 2, "-Xint -Xss256k Exhausted", OVERFLOWS);
  }

  @Test
  void aFullHeapStopsNoCarrier() throws Exception {
    holds(THIS_JDK, 2, "-Xmx16m -XX:+UseG1GC Exhausted", "fullHeapWhileIdle");
  }

  @Release
  @Test
  void aFullHeapLosesNoTask() throws Exception {
    holds(THIS_JDK, 1, "-Xmx16m -XX:+UseG1GC Exhausted", "fullHeapWhileAQueueGrows");
  }

  @Test
  void aCarrierStartsOverAfterAnError() throws Exception {
    assertThat(run(THIS_JDK, 2, opens("java.lang") + " Sabotaged")).containsExactly("survived");
  }

  @Test
  void aTakenCarrierShutsNobodyOut() throws Exception {
    holds(THIS_JDK, 1, "Crowded", CROWDED);
  }

  @Test
  void pollingTakesNoMonitor() throws Exception {
    String opens = opens("sun.nio.ch", "java.util.concurrent", "java.util.concurrent.atomic");
    holds(THIS_JDK, 1, opens + " Crowded", "pollingTakesNoMonitor");
  }

  @Release
  @Test
  void theOlderJdkSurvivesTheSame() throws Exception {
    String jdk = OlderJdk.home();
    holds(jdk, 2, "-Xint -Xss256k Exhausted", OVERFLOWS);
    holds(jdk, 2, "-Xmx16m -XX:+UseG1GC Exhausted", "fullHeapWhileIdle");
    holds(jdk, 1, "-Xmx16m -XX:+UseG1GC Exhausted", "fullHeapWhileAQueueGrows");
    holds(jdk, 1, "Crowded", CROWDED);
    assertThat(java(jdk, AGENT + MODULAR)).isEqualTo(ALL_HONOURED);
  }

  @Test
  void everyWayInRunsItsTask() throws Exception {
    assertThat(run(THIS_JDK, 2, opens("java.lang") + " Entries")).containsExactly("PoolFacade");
  }

  @Test
  void aJdkThatSubmitsRunsOnOurs() throws Exception {
    holds(THIS_JDK, 2, OtherJdk.SUBMITS.flag(folder) + " Unchanged", "runsOnOurCarriers monitors");
  }

  @Test
  void aJdkThatDoesNotFitKeepsItsOwnScheduler() throws Exception {
    assertThat(run(THIS_JDK, 2, OtherJdk.SUBMITS_WITH_TIMEOUT.flag(folder) + " Unchanged monitors"))
        .satisfiesExactly(
            warning -> assertThat(warning).endsWith("so the JDK's scheduler stays"),
            scenario -> assertThat(scenario).isEqualTo("monitors"));
  }

  @ParameterizedTest
  @ValueSource(strings = {AGENT, JAVA_AGENT})
  void aModuleStartsAndItsPropertiesHold(String flag) throws Exception {
    assertThat(java(THIS_JDK, flag + MODULAR)).isEqualTo(ALL_HONOURED);
  }

  @Release
  @Test
  void afterAnEarlierAgentItStartsAtOnceOrSaysWhyNot() throws Exception {
    new Sandbox(folder)
        .shell(
            """
            '%1$s/bin/javac' -d earlier '%2$s/Earlier.java'
            '%1$s/bin/jar' -c -f earlier.jar -m <(echo 'Premain-Class: Earlier') -C earlier .
            """
                .formatted(THIS_JDK, PROGRAMS));
    holds(THIS_JDK, 2, "-javaagent:earlier.jar=platform Unchanged", "runsOnOurCarriers sockets");
    assertThat(run(THIS_JDK, 2, "-javaagent:earlier.jar=virtual Unchanged monitors"))
        .satisfiesExactly(
            warning -> assertThat(warning).contains("an earlier agent has run virtual threads"),
            scenario -> assertThat(scenario).isEqualTo("monitors"));
  }

  @Release
  @Test
  void theJarMayBeRenamed() throws Exception {
    Files.copy(folder.resolve("dist/handoff-scheduler.jar"), folder.resolve("renamed.jar"));
    assertThat(java(THIS_JDK, "-javaagent:renamed.jar" + MODULAR)).containsAll(ALL_HONOURED);
  }

  @Release
  @ParameterizedTest
  @CsvSource({"jdk.management.agent, " + AGENT, "java.instrument, " + JAVA_AGENT})
  void aLinkedRuntimeNeedsOneModule(String module, String flag) throws Exception {
    new Sandbox(folder)
        .shell("'%s/bin/jlink' --add-modules %s --output %2$s".formatted(THIS_JDK, module));
    assertThat(java(module, flag + MODULAR)).isEqualTo(ALL_HONOURED);
  }

  @Test
  void scopedValuesAndTheSchedulersBeanWork() throws Exception {
    assertThat(run(THIS_JDK, 1, "'" + PROGRAMS.resolve("Managed.java") + "'"))
        .containsExactly("kept", "3 3");
  }

  @Test
  void theJdkDoesNotSpinForAPartnerOnTheSameCarrier() throws Exception {
    assertThat(run(THIS_JDK, 1, opens("java.util.concurrent") + " Spinning"))
        .containsExactly("false true false");
  }

  @Test
  void theJdksManagementAgentStillStarts() throws Exception {
    holds(THIS_JDK, 1, "-Dcom.sun.management.jmxremote Unchanged", "servesJmx");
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
    holds(
        jdk, carriers, "Unchanged", (carriers > 1 ? "aSpinningWakerStarvesNobody " : "") + ON_ANY);
  }

  private static void holds(String jdk, int carriers, String program, String scenarios)
      throws Exception {
    assertThat(run(jdk, carriers, program + " " + scenarios)).containsExactly(scenarios.split(" "));
  }

  private static List<String> run(String jdk, int carriers, String program) throws Exception {
    return java(
        jdk,
        "%s -Djdk.virtualThreadScheduler.parallelism=%d -cp classes %s"
            .formatted(AGENT, carriers, program));
  }

  /** Only a lost wake-up or a starved thread takes as long as the timeout. */
  private static List<String> java(String jdk, String arguments) throws Exception {
    return new Sandbox(folder)
        .shell("timeout -s KILL 200 '%s/bin/java' %s 2>&1".formatted(jdk, arguments))
        .lines()
        .toList();
  }

  private static String opens(String... packages) {
    return Stream.of(packages)
        .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
        .collect(Collectors.joining(" "));
  }
}
