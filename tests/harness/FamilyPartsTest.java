package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Sandbox;

class FamilyPartsTest {
  /** They share the harness's package, so only a move to another shows what they reach. */
  @Test
  void theShippedFamiliesUseOnlyWhatIsOpenToAnyFamily(@TempDir Path folder) throws IOException {
    List<Path> parts;
    try (Stream<Path> files = Files.walk(Sandbox.ROOT.resolve("workloads"))) {
      parts = files.filter(file -> file.getParent().endsWith("harness")).toList();
    }
    assertThat(parts).hasSizeGreaterThan(4);
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    for (Path part : parts) {
      String moved =
          Files.readString(part)
              .replace("package lib.harness;", "package other; import lib.harness.*;");
      arguments.add(Files.writeString(folder.resolve(part.getFileName()), moved).toString());
    }
    var messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
  }
}
