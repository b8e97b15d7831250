package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lib.results.JvmFlag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmFlagTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseZGC",
        "-Xmx2g",
        "-XX:MaxGCPauseMillis=5",
        "-Dpool=8",
        "-Dfair=true",
        "-Dbare",
        "-Xint",
        "--enable-preview",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-javaagent:a.jar"
      })
  void aFlagWithNoFreeTextIsSharedWhole(String flag) {
    assertThat(JvmFlag.shared(flag)).isEqualTo(flag);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Da=",
        "-javaagent:a.jar=",
        "-agentlib:jdwp=",
        "-XX:OnError=",
        "-Xlog:",
        "-Xrunjdwp:",
        "-XX:StartFlightRecording=",
        "--patch-module=",
        ""
      })
  void anyOtherKeepsOnlyItsName(String name) {
    for (String secret : List.of("hunter2", "key=1", "a b\nc", "1 x", "true:x")) {
      assertThat(JvmFlag.shared(name + secret)).isEqualTo(name + JvmFlag.WITHHELD);
    }
  }
}
