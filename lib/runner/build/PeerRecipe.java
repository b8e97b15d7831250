package lib.runner.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.cli.Failure;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.build.store.Seal;
import lib.runner.catalog.Program;
import lib.runner.host.Tool;

/** Builds a peer through the toolchain script in its folder. */
record PeerRecipe(Home home, Program.Peer peer, Toolchains toolchains) implements Recipe {
  /** These change what the compilers build, so they are part of the cache key. */
  private static final List<String> BUILD_VARIABLES =
      List.of(
          "GOFLAGS",
          "GOAMD64",
          "GOEXPERIMENT",
          "RUSTFLAGS",
          "CXX",
          "CXXFLAGS",
          "LDLIBS",
          "HPX_ROOT",
          "BOOST_ROOT");

  @Override
  public String name() {
    List<String> parts = new ArrayList<>(peer.buildTweaks());
    parts.addFirst(peer.name());
    return String.join("+", parts);
  }

  @Override
  public String downloads() {
    return name();
  }

  @Override
  public Optional<Built> cached() throws IOException {
    Fingerprint inputs = inputs();
    Path executable = folderOf(inputs).resolve(peer.name());
    return Seal.holds(folderOf(inputs))
        ? Optional.of(new Built(List.of(), List.of(executable.toString()), versions(), inputs))
        : Optional.empty();
  }

  @Override
  public void build() throws IOException {
    Fingerprint inputs = inputs();
    try (Scratch scratch = Scratch.in(home)) {
      List<String> command = new ArrayList<>(List.of("bash", "toolchain", "build", peer.name()));
      command.add(scratch.path().resolve(peer.name()).toString());
      command.addAll(peer.buildTweaks());
      Tool compiler = Tool.run(peer.folder(), command);
      if (compiler.status() != 0) {

        throw new Failure(
            "%s in %s does not build:\n%s"
                .formatted(name(), home.nameOf(peer.folder()), compiler.err().strip()));
      }
      if (!inputs.equals(inputs())) {
        throw new Failure(home.nameOf(peer.folder()) + " changed during the build; run this again");
      }
      scratch.publishAs(folderOf(inputs));
    }
  }

  private Map<String, String> versions() {
    return toolchains.versionsFor(peer);
  }

  private Path folderOf(Fingerprint inputs) {
    return home.cache().resolve("peers").resolve(inputs.and(Map.of("program", name())).key());
  }

  private Fingerprint inputs() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path folder : peer.sourceFolders()) {
      sources.addAll(Fingerprint.sourcesIn(folder));
    }
    sources.removeIf(file -> file.getFileName().toString().contains("_test."));
    Fingerprint inputs = Fingerprint.of(home, sources).and(versions());
    for (String variable : BUILD_VARIABLES) {
      inputs = inputs.and(Map.of(variable, System.getenv().getOrDefault(variable, "")));
    }
    return inputs;
  }
}
