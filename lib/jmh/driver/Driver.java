//SOURCES *.java ../../harness/Harness.java

package lib.jmh.driver;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.harness.Harness;
import lib.harness.Instrument;
import lib.harness.Job;

/** The program that speaks the protocol for JMH benchmarks. It is built against the user's JMH. */
public final class Driver {
  private Driver() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 2 && args[0].equals(Listing.LIST_INTO)) {
      List<Listing> all = new ArrayList<>();
      for (Entry entry : Entry.all()) {
        all.add(entry.describe());
      }
      try (var out = new ObjectOutputStream(Files.newOutputStream(Path.of(args[1])))) {
        out.writeObject(all);
      }
    } else {
      Harness.runInstrument(args, Driver::prepare);
    }
  }

  private static Instrument prepare(Job job) throws Exception {
    job.size(1);
    String wanted = System.getProperty(Listing.PROPERTY);
    return new Iterations(
        Entry.all().stream().filter(entry -> entry.id().equals(wanted)).findFirst().orElseThrow(),
        job);
  }
}
