package lib.runner.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lib.cli.Shell;
import lib.results.JvmFlag;
import lib.runner.build.store.Home;

/** What makes a variant of a script differ from its base. */
public sealed interface Change {
  String name();

  /** The flag that asks for it, without its dashes. */
  String flag();

  /** A description of the difference. */
  String text();

  /** The description for the result files, without values that could be secret. */
  default String sharedText() {
    return text();
  }

  /** Whether this variant is the older side, so that the working tree is judged against it. */
  default boolean isOlder() {
    return false;
  }

  /** The checkout that the variant is built in. */
  default Home builtIn(Home base) {
    return base;
  }

  /** The class path that replaces {@code --classpath} for this variant. */
  default Optional<ClassPath> ownClassPath() {
    return Optional.empty();
  }

  /** Another build of the user's classes. */
  record Classes(String name, String text, ClassPath classPath) implements Change {
    @Override
    public String flag() {
      return "classpath-variant";
    }

    @Override
    public Optional<ClassPath> ownClassPath() {
      return Optional.of(classPath);
    }
  }

  /** More flags for the JVM, or none. */
  record Flags(String name, List<String> options) implements Change {
    @Override
    public String flag() {
      return "variant";
    }

    @Override
    public String text() {
      return joined(options);
    }

    @Override
    public String sharedText() {
      return joined(options.stream().map(JvmFlag::shared).toList());
    }

    private static String joined(List<String> options) {
      return options.stream()
          .map(option -> option.matches("[^\\s'\"\\\\]+") ? option : Shell.quoted(option))
          .collect(Collectors.joining(" "));
    }
  }

  /** Another JDK, which runs the same jar. */
  record Jdk(String name, Path home, String text) implements Change {
    @Override
    public String flag() {
      return "jdk";
    }
  }

  /** Another version of a library, named by the header lines of a copy of the scripts. */
  record Library(String name, String text, Home copy) implements Change {
    @Override
    public String flag() {
      return "dep";
    }

    @Override
    public Home builtIn(Home base) {
      return copy;
    }

    /** The name that Maven gives its jar. */
    public String jar() {
      return text.substring(text.indexOf(':') + 1).replace(':', '-') + ".jar";
    }
  }

  /** The scripts, and all that they include, as of a commit. */
  record Commit(
      String name, String text, Home copy, Optional<ClassPath> ownClassPath, boolean isOlder)
      implements Change {
    @Override
    public String flag() {
      return "git-ref";
    }

    @Override
    public Home builtIn(Home base) {
      return copy;
    }
  }
}
