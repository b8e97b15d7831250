package lib.runner.build;

import java.io.IOException;
import java.util.Optional;

/** How one program is built. Builds are cached by content, so an old one can never run. */
interface Recipe {
  /** The file or program, for messages. */
  String name();

  /** The build of the sources as they are now, if there is one. */
  Optional<Built> cached() throws IOException;

  /** Puts a build in the cache, or throws a Failure with the compiler's message. */
  void build() throws IOException;

  /** A key for what it downloads. The first recipe with each key is built alone. */
  String downloads() throws IOException;
}
