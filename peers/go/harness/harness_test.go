package harness

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	ms       = time.Millisecond
	twoAndUp = "--warmup 2 --warmup-ms 0 --measure-ms 3"
)

// fake is a family whose passes move a clock that nothing else moves.
type fake struct {
	method Method
	// pass is given its number, from 0, and says how long it took. Without it, each takes 1 ms.
	pass   func(job *Job, number int) time.Duration
	answer func(number int) Answer
}

// replyTo gives each field of the result as the JSON that was written for it.
func (f fake) replyTo(t *testing.T, flags string) (map[string]string, error) {
	t.Helper()
	request, err := parseRequest(strings.Fields("--family fake --size 5000 --threads 2 " + flags))
	must(t, err)
	var now time.Duration
	number := -1
	prepare := func(job *Job) (Pass, error) {
		job.Count("depth", 0, 0)
		number++
		return func() Answer {
			if f.pass == nil {
				now += ms
			} else {
				now += f.pass(job, number)
			}
			if f.answer == nil {
				return Answer{job.Size, math.MaxUint64}
			}
			return f.answer(number)
		}, nil
	}
	families := map[string]Family{"fake": {Prepare: prepare, Method: f.method}}
	result, err := reply(request, families, func() time.Duration { return now })
	if err != nil {
		return nil, err
	}
	return written(t, result), nil
}

func (f fake) result(t *testing.T, flags string) map[string]string {
	t.Helper()
	result, err := f.replyTo(t, flags)
	must(t, err)
	return result
}

func written(t *testing.T, result fields) map[string]string {
	path := filepath.Join(t.TempDir(), "result.json")
	must(t, publish(result, path))
	text, err := os.ReadFile(path)
	must(t, err)
	var raw map[string]json.RawMessage
	must(t, json.Unmarshal(text, &raw))
	texts := map[string]string{}
	for name, value := range raw {
		texts[name] = string(value)
	}
	return texts
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func failsWith(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func passCount(list string) int {
	return strings.Count(list, ",") + 1
}

func TestReplyEchoesTheRequestAndKeepsAll64Bits(t *testing.T) {
	result := fake{}.result(t, twoAndUp+" --param depth=3")
	for name, want := range map[string]string{
		"status": `"ok"`, "family": `"fake"`, "size": "5000", "threads": "2",
		"params": `{"depth":"3"}`, "tweaks": "[]", "ops": "5000", "checksum": "18446744073709551615",
		"warmup_ns": "[1000000,1000000]", "pass_ns": "[1000000,1000000,1000000]",
		"settled": "", "metrics": "", "latency": "",
	} {
		equal(t, name+"="+result[name], name+"="+want)
	}
}

func TestMetricsAndLatenciesComeFromTimedPassesOnly(t *testing.T) {
	result := fake{pass: func(job *Job, number int) time.Duration {
		job.Metric("mean", float64(number)+0.5)
		job.PeakMetric("peak", float64(-number))
		job.Latency(time.Duration(number))
		return ms
	}}.result(t, twoAndUp)
	equal(t, result["metrics"], `{"mean":3.5,"peak":-2}`)
	equal(t, result["latency"], "[[2,1],[3,1],[4,1]]")
}

func TestAMetricMustBeFinite(t *testing.T) {
	result := fake{pass: func(job *Job, _ int) time.Duration {
		job.Metric("rate", math.NaN())
		return ms
	}}.result(t, twoAndUp)
	equal(t, result["status"], `"invalid"`)
	equal(t, result["reason"], `"the metric 'rate' is not a finite number"`)
}

func TestPassesThatDisagreeAreInvalid(t *testing.T) {
	for _, odd := range []Answer{{Ops: 1}, {Checksum: 1}} {
		for _, oddPass := range []int{0, 4} {
			result := fake{answer: func(number int) Answer {
				if number == oddPass {
					return odd
				}
				return Answer{}
			}}.result(t, twoAndUp)
			equal(t, result["status"], `"invalid"`)
			equal(t, strings.HasPrefix(result["reason"], `"passes disagree`), true)
		}
	}
}

func TestWhatCannotBeDoneExactlyIsSkipped(t *testing.T) {
	for flags, reason := range map[string]string{
		"--param queue=linked": `"has no parameter 'queue'"`,
		"--family other":       `"has no family 'other'"`,
	} {
		result := fake{}.result(t, flags)
		equal(t, result["status"], `"skipped"`)
		equal(t, result["reason"], reason)
	}
}
