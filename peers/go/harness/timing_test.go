package harness

import (
	"testing"
	"time"
)

func TestWarmupRule(t *testing.T) {
	// With --warmup-ms 100 a window is 20 ms, so each of these passes fills one.
	for _, c := range []struct {
		name, flags string
		passMs      []time.Duration
		passes      int
		settled     string
	}{
		{"steady passes stop at the least time", "", []time.Duration{20}, 5, "true"},
		{"the least passes count too", "--warmup 30", []time.Duration{20}, 30, "true"},
		{"9% apart is settled", "", []time.Duration{100, 109}, 2, "true"},
		{"11% slower is not", "", []time.Duration{100, 111}, 3, "true"},
		{"11% faster is not", "", []time.Duration{111, 100}, 3, "true"},
		{"one window is not", "", []time.Duration{300}, 2, "true"},
		{"it gives up at the most time", "", []time.Duration{100, 200, 100, 200}, 4, "false"},
		{"a window has the mean of its passes", "", []time.Duration{60, 5, 15, 15, 5}, 5, "true"},
		{"no time means just the passes", "--warmup-ms 0 --warmup 3", []time.Duration{9, 1}, 3, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := fake{pass: func(_ *Job, number int) time.Duration {
				if number >= len(c.passMs) {
					number = len(c.passMs) - 1
				}
				return c.passMs[number] * ms
			}}.result(t, "--warmup-ms 100 --warmup-max-ms 500 "+c.flags)
			equal(t, passCount(result["warmup_ns"]), c.passes)
			equal(t, result["settled"], c.settled)
		})
	}
}

func TestAtLeastOnePassIsTimed(t *testing.T) {
	result := fake{}.result(t, "--warmup 0 --warmup-ms 0 --measure-ms 0")
	equal(t, result["warmup_ns"], "[]")
	equal(t, result["pass_ns"], "[1000000]")
}

func TestASinglePassFollowsSmallOnes(t *testing.T) {
	bySize := func(job *Job, _ int) time.Duration { return time.Duration(job.Size) }
	result := fake{method: Once, pass: bySize}.result(t, twoAndUp)
	equal(t, result["warmup_ns"], "[1000,1000]")
	equal(t, result["pass_ns"], "[5000]")
}
