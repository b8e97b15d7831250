package lib.harness;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/** The two pipes through which the runner hands out turns. docs/protocol.md describes them. */
final class TurnPipes implements AutoCloseable {
  private final BufferedReader go;
  private final OutputStream done;
  private boolean begun;

  private TurnPipes(Path folder) throws IOException {
    go = new BufferedReader(new FileReader(folder.resolve("go").toFile(), StandardCharsets.UTF_8));
    done = new FileOutputStream(folder.resolve("done").toFile());
  }

  /** Empty if this process runs alone. */
  static Optional<TurnPipes> offered() throws IOException {
    String folder = System.getenv("HANDOFF_TURNS");
    return folder == null ? Optional.empty() : Optional.of(new TurnPipes(Path.of(folder)));
  }

  /** Gives up the turn, and waits for the next one's nanoseconds. Empty when the match is over. */
  OptionalLong next() throws IOException {
    done.write((begun ? "done\n" : "ready\n").getBytes(StandardCharsets.UTF_8));
    begun = true;
    String line = go.readLine();
    if (line == null) {
      throw new IOException("the runner is gone");
    }
    return line.equals("end") ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(line) * 1000);
  }

  @Override
  public void close() throws IOException {
    go.close();
    done.close();
  }
}
