package tests.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import lib.runner.build.ClassFiles;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which edits of the harness make the Kotlin scripts compile again. */
class ClassFilesTest {
  private static final String SOURCE =
      "class A { static final int N = 1; private int p; int get(int x) { return 5; } }";

  @TempDir Path folder;

  private String apiHash(String source) throws IOException {
    Path file = Files.writeString(folder.resolve("A.java"), source);
    Path classes = Files.createTempDirectory(folder, "classes");
    String[] arguments = {"-g", "-proc:none", "-d", classes.toString(), file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return ClassFiles.inFolder(classes).apiHash();
  }

  @ParameterizedTest
  @CsvSource({
    "return 5, return \"text\".length(), false",
    "private int p, private long q, false",
    "N = 1, N = 2, true",
    "int x, long x, true",
    "int get, private int get, true"
  })
  void onlyWhatACallerSeesCounts(String from, String to, boolean counts) throws IOException {
    assertThat(!apiHash(SOURCE.replace(from, to)).equals(apiHash(SOURCE))).isEqualTo(counts);
  }
}
