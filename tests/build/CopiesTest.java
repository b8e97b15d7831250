package tests.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import lib.runner.build.store.Copies;
import lib.runner.build.store.Home;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Sandbox;
import tests.support.Slow;

@Slow
class CopiesTest {
  @ParameterizedTest
  @ValueSource(strings = {".", "deep in/it"})
  void aCommitIsCopiedAsItWouldBeCheckedOut(String root, @TempDir Path folder) throws Exception {
    Sandbox repository = new Sandbox(folder);
    repository.shell(
        """
        printf 'workloads export-ignore\\n*.java export-subst\\n' >.gitattributes
        mkdir -p '@'/{workloads,lib} && cd '@'
        echo '$Format:%H$' | tee workloads/a.java lib/b.java
        """
            .replace("@", root));
    repository.commit(".");
    repository.shell("cd '" + root + "' && git rm --quiet -r workloads");
    String status = repository.shell("git status --short --untracked-files=no");

    Path checkout = folder.resolve(root).normalize();
    Copies copies = new Copies(new Home(checkout, folder.resolve("cache"), Path.of("jbang")));
    Path copy = copies.atCommit(copies.commitOf("HEAD")).root();
    assertThat(copy.resolve("workloads/a.java")).hasContent("$Format:%H$");
    assertThat(copy.resolve("lib/b.java")).exists();
    assertThat(repository.shell("git status --short --untracked-files=no")).isEqualTo(status);

    repository.commit(".gitattributes");
    assertThatThrownBy(() -> copies.atCommit(copies.commitOf("HEAD")))
        .hasMessageEndingWith("has no scripts: it lacks workloads");
  }
}
