package harness

import (
	"runtime/debug"
	"time"
)

// The method and values of lib/harness/Footprint.java.
const (
	footprintWarmupPasses = 300
	calm                  = 200 * time.Millisecond
)

// footprint measures what parked tasks cost. There is one full pass only, because a second would
// reuse the stacks of the first, and seem free.
func (r *run) footprint() error {
	if err := r.warmUpSmall(); err != nil {
		return err
	}
	debug.FreeOSMemory()
	time.Sleep(calm)
	baselineKb, readable := statusKb("VmRSS")

	var parkedKb int64
	var reading time.Duration
	var readingUsage usage
	r.job.whenParked = func() {
		start, before := time.Now(), usageNow()
		time.Sleep(calm)
		parkedKb, _ = statusKb("VmRSS")
		readingUsage = usageNow().minus(before)
		reading = time.Since(start)
	}
	before := r.startTiming()
	times, err := r.passes(exactly(1))
	if err != nil {
		return err
	}
	if reading == 0 {
		panic("the pass never called job.AllParked")
	}
	r.timed(series{times[0] - reading}, usageNow().minus(before).minus(readingUsage))
	if readable {
		r.result["bytes_per_task"] = float64(parkedKb-baselineKb) * 1024 / float64(r.job.Size)
	}
	return nil
}

func (r *run) warmUpSmall() error {
	request := r.job.request
	count := request.warmupPasses
	if request.warmupLeast > 0 && count < footprintWarmupPasses {
		count = footprintWarmupPasses
	}
	defer r.shrink()()
	times, err := r.passes(exactly(count))
	r.result["warmup_ns"] = times
	r.job.forgetWarmup()
	return err
}
