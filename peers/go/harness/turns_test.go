package harness

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// runnerSays stands plain files in for the pipes, and returns a way to see what the program wrote.
func runnerSays(t *testing.T, lines string) (heard func() string) {
	folder := t.TempDir()
	t.Setenv("HANDOFF_TURNS", folder)
	must(t, os.WriteFile(filepath.Join(folder, "go"), []byte(lines), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "done"), nil, 0o600))
	return func() string {
		text, err := os.ReadFile(filepath.Join(folder, "done"))
		must(t, err)
		return string(text)
	}
}

func TestEachTurnIsWholePassesAndAtLeastOne(t *testing.T) {
	heard := runnerSays(t, "3000\n0\n1500\nend\n")
	result := fake{pass: func(job *Job, _ int) time.Duration {
		job.Latency(7)
		return ms
	}}.result(t, twoAndUp+" --measure-ms 500")
	equal(t, heard(), "ready\ndone\ndone\ndone\n")
	equal(t, passCount(result["warmup_ns"]), 2)
	equal(t, passCount(result["pass_ns"]), 3+1+2)
	equal(t, result["latency"], "[[7,6]]")
}

func TestAnyOtherLineEndsTheRunWithNoResult(t *testing.T) {
	for _, line := range []string{"end", "", "-1", "+1", "1.5", " 1", "go", strings.Repeat("9", 16)} {
		runnerSays(t, line+"\n0\nend\n")
		_, err := fake{}.replyTo(t, twoAndUp)
		failsWith(t, err, "expected a turn's microseconds, not '"+line+"'")
	}
}

func TestAClosedOrMissingPipeEndsTheRunWithNoResult(t *testing.T) {
	for _, lines := range []string{"", "0\n", "0\nend"} {
		runnerSays(t, lines)
		_, err := fake{}.replyTo(t, twoAndUp)
		failsWith(t, err, "closed before 'end'")
	}
	t.Setenv("HANDOFF_TURNS", t.TempDir())
	_, err := fake{}.replyTo(t, twoAndUp)
	failsWith(t, err, "go: no such file")
}

func TestTurnsMustAgree(t *testing.T) {
	heard := runnerSays(t, "0\n0\nend\n")
	changing := func(number int) Answer { return Answer{Ops: uint64(number / 3)} }
	equal(t, fake{answer: changing}.result(t, twoAndUp)["status"], `"invalid"`)
	equal(t, heard(), "ready\ndone\n")
}

func TestSinglePassesTakeNoTurns(t *testing.T) {
	heard := runnerSays(t, "")
	parks := func(job *Job, _ int) time.Duration {
		job.AllParked()
		return time.Hour
	}
	equal(t, fake{method: Once}.result(t, twoAndUp)["status"], `"ok"`)
	equal(t, fake{method: Parked, pass: parks}.result(t, twoAndUp)["status"], `"ok"`)
	equal(t, fake{}.result(t, "--verify")["status"], `"ok"`)
	equal(t, heard(), "")
}
