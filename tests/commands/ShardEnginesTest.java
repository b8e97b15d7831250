package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.cli.Shell;
import lib.results.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Needs;
import tests.support.Release;
import tests.support.Sandbox;

/** The shipped job files, run as their engines run them. */
@Release
class ShardEnginesTest {
  private static final String JOB = "examples/shards/handoff.sbatch";
  private static final String PLAN =
      "--profile smoke --workloads spsc,mpmc --impls virtual,platform";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder);
    sandbox.copy("examples/shards", "examples/shards");
  }

  @Test
  void aSlurmTaskThatIsKilledAndRequeuedGoesOnWhereItStopped() throws Exception {
    Needs.slurm();
    Files.writeString(
        sandbox.path("scenario"),
        """
        job=$(sbatch --parsable --array=1-2 %s 2 all %s --reps 5)
        until [[ -s all/shard-1/raw.jsonl ]]; do sleep 0.1; done
        scontrol show job "${job}_1" >running
        scontrol requeue "${job}_1"
        until grep -q 'DUE TO JOB REQUEUE' "slurm-${job}_1.out"; do sleep 0.1; done
        cp -r all/shard-1 killed
        while [[ -n $(squeue --noheader) ]]; do sleep 0.5; done
        scontrol show job "${job}_1" >ended
        """
            .formatted(JOB, PLAN));
    Path withSlurm = Sandbox.ROOT.resolve("tests/stubs/with-slurm.sh");
    sandbox.shell("unshare --uts " + Shell.quoted(withSlurm) + " bash -eu scenario");

    assertThat(sandbox.text("running")).contains("OverSubscribe=NO", "JobState=RUNNING");
    assertThat(sandbox.text("ended")).contains("Restarts=1", "JobState=COMPLETED");
    assertThat(sandbox.meta("killed").complete()).isFalse();
    assertThat(sandbox.text("all/shard-1/raw.jsonl")).startsWith(sandbox.text("killed/raw.jsonl"));
    assertThat(sandbox.runs("all/shard-1")).hasSize(10).allMatch(run -> run.status() == Status.OK);
    assertThat(sandbox.report("all --out joined").status()).isZero();
    assertThat(sandbox.text("joined/report.html"))
        .contains("2 of 2 shards", "5 runs a cell", "spsc", "mpmc")
        .doesNotContain("Not the whole plan");
  }

  @Test
  void aTaskThatComesBackOnAnotherNodeStartsAnewAndAFinishedOneIsLeftAlone() throws Exception {
    sandbox.with("SLURM_ARRAY_TASK_ID", "2").with("SLURM_JOB_ID", "7");
    String task = "bash " + JOB + " 2 all " + PLAN;
    sandbox.shell(task);
    String first = sandbox.meta("all/shard-2").setId();
    assertThat(sandbox.shell(task)).contains("finished already");

    sandbox.edit("all/shard-2/meta.json", "\"complete\" : true", "\"complete\" : false");
    sandbox.edit(
        sandbox.privateFile("all/shard-2", "resume.json"),
        "\"the host\" : \"",
        "\"the host\" : \"other-");
    sandbox.shell(task);
    assertThat(sandbox.meta("all/shard-2").setId()).isNotEqualTo(first);
    assertThat(sandbox.shell("cat all/abandoned/*/shard-2/raw.jsonl")).contains(first);
    assertThat(sandbox.report("all").err())
        .contains("shard 1 of 2 is missing")
        .doesNotContain("Doubled");
  }

  @Test
  void theWorkflowsStepsMeasureEachShardAndJoinThem() throws Exception {
    // The workflow checks out the whole repository. The examples are here already.
    sandbox.with("CHECKOUT", Sandbox.ROOT.toString());
    sandbox.shell(
        "for f in \"$CHECKOUT\"/*; do [[ $f =~ /(examples|results)$ ]] || ln -s \"$f\"; done");
    sandbox.with("PLAN", PLAN + " --variant 'both=-Xss1m -Xshare:auto'").with("SHARDS", "2");
    sandbox.with("GITHUB_STEP_SUMMARY", sandbox.path("summary").toString());
    List<String> steps = sandbox.shellSteps("examples/shards/.github/workflows/shards.yml");
    assertThat(steps).hasSize(3);
    sandbox.with("SHARD", "1").shell(steps.get(0));
    sandbox.with("SHARD", "2").shell(steps.get(0));
    // The artifacts hold two files each.
    sandbox.shell("find results -type f ! -name meta.json ! -name raw.jsonl -delete");
    sandbox.shell(steps.get(1));
    sandbox.shell(steps.get(2));
    assertThat(sandbox.text("summary")).contains("2 of 2 shards", "spsc", "mpmc", "virtual+both");
  }
}
