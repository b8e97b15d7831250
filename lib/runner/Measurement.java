package lib.runner;

import static lib.cli.Shell.quoted;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import lib.cli.Cli;
import lib.cli.Failure;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Format;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.results.Wait;
import lib.runner.Interrupts.Phase;
import lib.runner.build.Builds;
import lib.runner.build.store.Fingerprint;
import lib.runner.catalog.Change;
import lib.runner.catalog.Program;
import lib.runner.host.Doctor;
import lib.runner.host.Finding;
import lib.runner.launch.Environment;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.MatchRunner;
import lib.runner.launch.OwnClasses;
import lib.runner.launch.Played;
import lib.runner.launch.Redactor;
import lib.runner.launch.TurnCheck;
import lib.runner.launch.WaitRecorder;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import lib.runner.schedule.Schedule;
import lib.runner.schedule.StopRule;
import org.apache.commons.io.function.IOConsumer;

/** A result set in the making: started anew or resumed, and then carried out. */
public record Measurement(
    Plan plan, Launcher launcher, ResultFolder folder, Meta meta, List<Run> earlier) {

  /** Examines the machine, and creates the folder. */
  public static Measurement start(
      Bench bench, Bench.Ready ready, List<String> arguments, ResultFolder folder)
      throws IOException, InterruptedException {
    Plan plan = ready.plan();
    Launcher launcher = ready.launcher();
    Builds builds = launcher.builds();
    List<String> notes = new ArrayList<>(plan.notes());
    notes.addAll(StopRule.of(plan).notes());
    notes.addAll(OwnClasses.clashes(plan, builds));
    Redactor redactor = Redactor.of(bench.home(), plan.host());
    Environment.note().ifPresent(notes::add);
    List<String> warnings =
        new Doctor(plan.host())
            .examine().stream()
                .filter(finding -> finding.level() == Finding.Level.WARNING)
                .map(Finding::advice)
                .toList();
    notes.forEach(note -> System.err.println("note: " + note));
    warnings.forEach(warning -> System.err.println("warning: " + warning));
    Meta meta =
        new Meta(
            Format.VERSION,
            UUID.randomUUID().toString(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            false,
            null,
            new Description(bench.home(), bench.catalog(), redactor::clean).of(plan),
            plan.host().describe(),
            builds.versions(),
            warnings,
            notes.stream().map(redactor::cleanButForLinks).toList(),
            List.of());
    folder.create(meta, ResumeFile.of(arguments, plan, builds));
    for (Change change :
        plan.programs().stream().flatMap(one -> one.change().stream()).distinct().toList()) {
      if (!change.text().equals(change.sharedText())) {
        String line =
            "note: "
                + change.name()
                + " is "
                + change.text()
                + ", and the shared files say "
                + redactor.clean(change.sharedText());
        System.err.println(line);
        PrivateFolder.of(meta.setId()).keep(line);
      }
    }
    return new Measurement(plan, launcher, folder, meta, List.of());
  }

  /** Plans again from the original flags, and goes on only if nothing that matters has changed. */
  public static Measurement resume(Bench bench, Options original, ResumeFile begun, Path results)
      throws IOException, InterruptedException {
    ResultFolder folder = new ResultFolder(results);
    Meta meta = folder.meta();
    ResultSet.requireFile(results.resolve(Format.RAW));

    Bench.Ready ready = bench.ready(original, _ -> {});
    Plan plan = ready.plan();
    Set<Cell> planned = new HashSet<>(meta.plan().cells());
    ResumeFile now = ResumeFile.of(begun.arguments(), plan, ready.launcher().builds());
    List<String> changes = new ArrayList<>(begun.machineChanges(now));
    changes.addAll(begun.sourceChanges(now));
    plan.trials().stream().map(Trial::cell).forEach(planned::remove);
    if (changes.isEmpty()) {
      planned.stream()
          .map(cell -> cell.impl() + " (gone, or its toolchain is)")
          .distinct()
          .forEach(changes::add);
    }
    if (!changes.isEmpty()) {
      throw new BadInput(
          "cannot resume " + results + ", because these changed: " + String.join(", ", changes));
    }
    List<Run> earlier =
        folder.recover().stream().filter(run -> meta.setId().equals(run.setId())).toList();
    return new Measurement(plan, ready.launcher(), folder, meta, earlier);
  }

  /** Makes the runs that are left, and returns the exit code. */
  public int carryOut(Interrupts interrupts) throws IOException, InterruptedException {
    Progress progress = Progress.onStandardError();
    MatchRunner matches = new MatchRunner(launcher, meta.setId(), earlier);
    AtomicReference<Schedule.Step> current = new AtomicReference<>();
    TurnCheck.Matches shown =
        (match, isAdded) -> {
          if (isAdded) {
            progress.starting(
                Objects.requireNonNull(current.get()),
                match.turnLength().isZero()
                    ? ", unbroken to check its turns"
                    : ", in turns to check them");
          }
          return matches.play(match, Extras.NONE);
        };
    TurnCheck turns = new TurnCheck(shown, plan, earlier);
    Schedule schedule = new Schedule(plan, earlier, matches::awakeNanos);
    Set<Cell> warnedOf = new HashSet<>();
    List<Wait> waits = new ArrayList<>();
    try {
      interrupts.enter(Phase.MEASURING);
      for (Optional<Schedule.Step> next = schedule.next();
          next.isPresent();
          next = schedule.next()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        current.set(next.get());
        progress.starting(next.get(), next.get().isFirstLook() ? ", first look" : "");
        for (Match part : turns.asDecided(next.get().match()).parts()) {
          store(
              play(part, next.get(), turns, progress),
              next.get(),
              schedule,
              played -> tell(played, part, progress, warnedOf));
        }
      }
      progress.clear();
      for (Trial suspect : schedule.toExplain()) {
        progress.say("Recording the waits of " + suspect.label());
        waits.addAll(new WaitRecorder(launcher).waitsOf(suspect));
      }
    } catch (InterruptedException | ClosedByInterruptException e) {
      progress.say("Interrupted. The finished runs are kept. To go on: " + resumeCommand());
      progress.say("That needs " + kept().resumeFile());
      return Cli.INTERRUPTED;
    } catch (IOException e) {
      progress.clear();
      throw new Failure(
          Cli.describe(e) + ". The runs so far are kept. To go on: " + resumeCommand());
    } finally {
      interrupts.enter(Phase.SAVING);
      if (Files.exists(kept().log())) {
        progress.say(
            "What the results leave out, such as the text of exceptions, is in " + kept().log());
      }
    }
    return conclude(schedule, turns, waits);
  }

  /**
   * Further matches, which the check of turns has played, count as far as their cells have room.
   */
  private void store(
      List<List<Played>> matches, Schedule.Step first, Schedule schedule, IOConsumer<Played> teller)
      throws IOException {
    Optional<Schedule.Step> step = Optional.of(first);
    for (int i = 0; i < matches.size() && step.isPresent(); i++, step = schedule.again(first)) {
      for (Played played : matches.get(i)) {
        folder.append(schedule.add(step.get(), played.run()));
        teller.accept(played);
      }
    }
  }

  private int conclude(Schedule schedule, TurnCheck turns, List<Wait> waits) throws IOException {
    List<String> rebuilt = launcher.builds().changedClasses();
    if (!rebuilt.isEmpty()) {
      throw new Failure(
          String.join(", ", rebuilt)
              + " changed while measuring, so the runs are of several builds; measure again");
    }
    List<String> shortfalls = schedule.shortfalls();
    shortfalls.forEach(note -> System.err.println("note: " + note));
    List<Status> ends = schedule.runs().stream().map(Run::status).toList();
    folder.write(meta.noting(turns.notes()).completed(ends.size(), shortfalls, waits));
    if (!ends.isEmpty() && ends.stream().allMatch(Status.SKIPPED::equals)) {
      System.err.println(
          "error: nothing was measured, since every " + plan.noun() + " was skipped");
      return Cli.FAILED;
    }
    return ends.stream().anyMatch(Status::isFailure) ? Cli.FAILED : Cli.DONE;
  }

  /** Stores a new note on turns at once, so that an interrupt does not lose it. */
  private List<List<Played>> play(
      Match match, Schedule.Step step, TurnCheck turns, Progress progress)
      throws IOException, InterruptedException {
    int known = turns.notes().size();
    try {
      List<List<Played>> runs = turns.play(match, step.isFirstLook());
      if (turns.notes().size() > known) {
        progress.say("note: " + turns.notes().getLast());
        folder.write(meta.noting(turns.notes()));
      }
      return runs;
    } finally {
      List<String> written = writtenIn(match);
      if (!written.isEmpty()) {
        kept().forget(written::contains);
      }
    }
  }

  /** Prints every failure. An exception that did not end its run is printed once a cell. */
  private void tell(Played played, Match match, Progress progress, Set<Cell> warnedOf)
      throws IOException {
    Run run = played.run();
    boolean ok = run.status() == Status.OK;
    if (played.said().isEmpty() || (ok && !warnedOf.add(run.cell()))) {
      return;
    }
    String label = match.trials().getFirst().labelOn(run.cell().impl());
    String line = (ok ? "note" : run.status()) + ": " + label + ": " + played.said();
    progress.say(line);
    if (run.status() != Status.SKIPPED || !played.said().equals(run.reason())) {
      kept().keep(line);
    }
  }

  /** The files, such as a log, that a match's external programs name and have changed. */
  private List<String> writtenIn(Match match) throws IOException {
    List<String> written = new ArrayList<>();
    for (Program program : Trial.programsOf(match.trials())) {
      if (program instanceof Program.External external) {
        Map<String, String> before = launcher.builds().get(program).from().parts();
        for (var file : external.possibleFiles().entrySet().stream().skip(1).toList()) {
          if (!Fingerprint.hashOf(file.getValue()).equals(before.get(file.getKey()))) {
            written.add(file.getKey());
          }
        }
      }
    }
    return written;
  }

  private PrivateFolder kept() {
    return PrivateFolder.of(meta.setId());
  }

  private String resumeCommand() {
    return Bench.commandIn(launcher.home()) + " --resume " + quoted(folder.path());
  }
}
