package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import lib.runner.launch.Redactor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
  private final Redactor redactor = new Redactor(List.of(Path.of("/srv/my work")), "box7", "kim");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cannot open /var/lib/app/data.bin: denied | cannot open .../data.bin: denied
          at /srv/my work/peers/go/a.go:12          | at .../peers/go/a.go:12
          no answer from https://corp.example/m2/a  | no answer from (link)
          -Dproxy=http://al:secret@proxy.example:80 | -Dproxy=(link)
          kim@box7 skimmed                          | (user)@(host) skimmed
          java.base/java.lang.Thread and 1/2        | java.base/java.lang.Thread and 1/2
          """)
  void pathsHostsAndUsersAreRemoved(String said, String kept) {
    assertThat(redactor.clean(said)).isEqualTo(kept);
  }

  @Test
  void theJdksNamesAreNotTakenForAHostOrAUser() {
    assertThat(new Redactor(List.of(), "vm", "base").clean("base@vm.lan java.base/jdk.internal.vm"))
        .isEqualTo("(user)@(host).lan java.base/jdk.internal.vm");
  }

  @Test
  void adviceKeepsItsLinksWhole() {
    assertThat(redactor.cleanButForLinks("kim: install Go (https://go.dev/dl/kim) in /opt/a/go"))
        .isEqualTo("(user): install Go (https://go.dev/dl/kim) in .../go");
  }

  @Test
  void aReasonIsOneShortLineWithoutTerminalCodes() {
    assertThat(redactor.clean("\033[31mred\033[0m\r\nnext")).isEqualTo("red next");
    assertThat(redactor.clean("x".repeat(1_000_000))).hasSize(600);
  }
}
