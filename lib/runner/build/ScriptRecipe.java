package lib.runner.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.runner.build.JarCache.Compiled;
import lib.runner.build.JarCache.Launch;
import lib.runner.catalog.Header;
import lib.runner.host.Home;

/** Builds a Java script with JBang. */
record ScriptRecipe(Home home, Path script) implements Recipe {
  /** One jar then runs on every JDK from 21. {@code --release} would rule out --add-exports. */
  private static final List<String> FOR_JAVA_21 =
      List.of("-C=--source=21", "-C=--target=21", "-C=-Xlint:-options");

  @Override
  public String name() {
    return home.nameOf(script);
  }

  @Override
  public String downloads() throws IOException {
    return Header.read(script).words("DEPS").toString();
  }

  @Override
  public Optional<Built> cached() throws IOException {
    return new JarCache(home, script).program();
  }

  @Override
  public void build() throws IOException {
    // A Kotlin script may have had it built meanwhile.
    jar();
  }

  /** The jar of the sources as they are now, built if need be. It need have no main method. */
  JarCache.Entry jar() throws IOException {
    JarCache cache = new JarCache(home, script);
    Optional<JarCache.Entry> kept = cache.find();
    return kept.isPresent() ? kept.get() : cache.fill(this::compileInto);
  }

  private Compiled compileInto(Path folder) throws IOException {
    // Without C2, javac is done sooner. The class files are the same.
    List<String> options =
        new ArrayList<>(List.of("--no-integrations", "-C=-J-XX:TieredStopAtLevel=1"));
    if (List.of("21+").containsAll(Header.read(script).words("JAVA"))) {
      options.addAll(FOR_JAVA_21);
    }
    Jbang jbang = new Jbang(home, script);
    jbang.build(folder, options);
    JbangInfo info = jbang.info(folder);
    String jar = Path.of(info.jar()).getFileName().toString();
    Launch launch =
        new Launch(jar, info.mainClass(), info.libraries(), info.options(), info.versions());
    return new Compiled(launch, info.inputs());
  }
}
