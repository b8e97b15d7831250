package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.runner.catalog.ArgumentFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArgumentFilesTest {
  @TempDir Path folder;

  @Test
  void anAtFileIsReadAsTheLauncherDoes() throws IOException {
    Files.writeString(
        folder.resolve("args"),
        """
        # a comment with "a quote
        -Da=1   -Db="x y#z" # another
        '-Dc=tab\\there' -Dd=c:\\dir "-De=one \\
            two"
        -XX:VMOptionsFile=options
        """);
    Files.writeString(folder.resolve("options"), "-Df='a\\b c'\n-XX:Flags=flags");
    Files.writeString(folder.resolve("flags"), "# a comment\n+UseZGC\n");
    assertThat(ArgumentFiles.expanded(List.of("-ea", "@args", "@absent"), folder))
        .containsExactly(
            "-ea",
            "-Da=1",
            "-Db=x y#z",
            "-Dc=tab\there",
            "-Dd=c:\\dir",
            "-De=one two",
            "-Df=a\\b c",
            "-XX:+UseZGC",
            "@absent");
  }

  @Test
  void aLongWordGoesThroughAFileUnchanged() throws IOException {
    List<String> command = List.of("-cp", "a \"b\\ #'c:".repeat(20_000), "main");
    List<String> shortened = ArgumentFiles.shortened(command, folder);
    assertThat(shortened.get(1)).startsWith("@");
    assertThat(ArgumentFiles.expanded(shortened, folder)).isEqualTo(command);
  }
}
