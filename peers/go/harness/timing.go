package harness

import (
	"fmt"
	"math"
	"time"
)

// The settling rule, with the values of lib/harness/Warmup.java.
const (
	warmupWindows   = 5
	warmupTolerance = 0.10
)

// The size of a warm-up pass before a single timed one.
const warmupSize = 1000

// clock is the time since some fixed moment.
type clock func() time.Duration

// run makes passes one at a time, and insists that they all give the same answer.
type run struct {
	job       *Job
	prepare   func(*Job) (Pass, error)
	now       clock
	agreed    *Answer
	result    fields
	timedFrom time.Time
	meter     *meter
}

// series is the times of some passes.
type series []time.Duration

func (times series) mean() float64 {
	var sum time.Duration
	for _, took := range times {
		sum += took
	}
	return float64(sum) / float64(len(times))
}

// passes makes passes for as long as more says so, given how many it has made.
func (r *run) passes(more func(made int) bool) (series, error) {
	return r.extend(series{}, more)
}

// extend is passes, with their times added to some earlier ones.
func (r *run) extend(times series, more func(made int) bool) (series, error) {
	for made := 0; more(made); made++ {
		pass, err := r.prepare(r.job)
		if err != nil {
			return nil, err
		}
		if err := r.job.skipUnreadParams(); err != nil {
			return nil, err
		}
		before := r.meter.clocked
		r.meter.start()
		answer := pass()
		r.meter.stop()
		times = append(times, r.meter.clocked-before)
		r.job.finishPass()
		if r.agreed != nil && *r.agreed != answer {
			return nil, fmt.Errorf("passes disagree: %+v, then %+v", *r.agreed, answer)
		}
		r.agreed = &answer
	}
	return times, nil
}

func exactly(count int) func(int) bool {
	return func(made int) bool { return made < count }
}

func (r *run) until(end time.Duration) func(int) bool {
	return func(made int) bool { return made == 0 || r.now() < end }
}

// timing is the usual way to measure: warm up, then time whole passes.
func (r *run) timing() error {
	warmup, err := r.warmUp()
	if err != nil {
		return err
	}
	r.result["warmup_ns"] = warmup
	return r.timePasses(r.until(r.now() + r.job.request.measuring))
}

func (r *run) timingOnce() error {
	restore := r.shrink()
	warmup, err := r.warmUp()
	if err != nil {
		return err
	}
	r.result["warmup_ns"] = warmup
	restore()
	return r.timePasses(exactly(1))
}

// shrink makes the passes small until restore is called.
func (r *run) shrink() (restore func()) {
	if r.job.Size > warmupSize {
		r.job.Size = warmupSize
	}
	return func() { r.job.Size, r.agreed = r.job.request.size, nil }
}

func (r *run) timePasses(more func(made int) bool) error {
	r.startTiming()
	times, err := r.passes(more)
	if err != nil {
		return err
	}
	return r.timed(times)
}

// verification is one pass that is traced, and whose time therefore means nothing.
func (r *run) verification() error {
	err := r.timePasses(exactly(1))
	r.result["trace"] = r.job.trace()
	return err
}

func (r *run) warmUp() (series, error) {
	request := r.job.request
	if request.warmupLeast == 0 {
		return r.passes(exactly(request.warmupPasses))
	}
	length := request.warmupLeast / warmupWindows
	start := r.now()
	var times series
	earlier := math.Inf(1)
	for {
		window, err := r.passes(r.until(start + (r.now() - start).Truncate(length) + length))
		if err != nil {
			return nil, err
		}
		times = append(times, window...)
		elapsed, latest := r.now()-start, window.mean()
		settled := math.Max(latest/earlier, earlier/latest) <= 1+warmupTolerance
		enough := elapsed >= request.warmupLeast && len(times) >= request.warmupPasses && !math.IsInf(earlier, 1)
		if enough && (settled || elapsed >= request.warmupMost) {
			r.result["settled"] = settled
			return times, nil
		}
		earlier = latest
	}
}

// startTiming comes just before the first timed pass, and timed just after the last.
func (r *run) startTiming() {
	r.job.forgetWarmup()
	r.meter = newMeter(r.now)
	r.timedFrom = time.Now()
}

func (r *run) timed(times series) error {
	r.result["timed_ms"] = [2]int64{r.timedFrom.UnixMilli(), time.Now().UnixMilli()}
	r.result["ops"] = r.agreed.Ops
	r.result["checksum"] = r.agreed.Checksum
	r.result["pass_ns"] = times
	r.meter.describe(r.result, float64(len(times)))
	return r.meter.publishSpans()
}
