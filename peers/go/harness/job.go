package harness

import (
	"fmt"
	"runtime"
	"strconv"
	"time"
)

// Unbounded is the capacity of a channel with no back-pressure.
const Unbounded = -1

// Job is what a family is asked to do, and where it leaves what it saw. A parameter that was
// given and not read while preparing skips the run, so no result names a setting it ignored.
type Job struct {
	Size uint64

	request       *request
	paramsRead    map[string]bool
	tweaksInForce []string
	latencies     histogram
	whenParked    func()
	trace         func() fields
}

func newJob(request *request) *Job {
	return &Job{
		Size:          request.size,
		request:       request,
		paramsRead:    map[string]bool{},
		tweaksInForce: []string{},
		whenParked:    func() {},
		trace:         func() fields { return fields{} },
	}
}

// Param is a parameter as text.
func (job *Job) Param(name, fallback string) string {
	job.paramsRead[name] = true
	if value, given := job.request.params[name]; given {
		return value
	}
	return fallback
}

// Count is a parameter that is a whole number.
func (job *Job) Count(name string, fallback, least int) int {
	text := job.Param(name, strconv.Itoa(fallback))
	count, err := strconv.Atoi(text)
	if err != nil || count < least {
		refuse("%s needs a whole number from %d, not '%s'", name, least, text)
	}
	return count
}

// Capacity is the capacity parameter: 0 for a rendezvous, a number of slots, or Unbounded.
func (job *Job) Capacity(fallback int) int {
	if job.Param("capacity", "") == "unbounded" {
		return Unbounded
	}
	return job.Count("capacity", fallback, 0)
}

// Tweak says whether a tweak is on.
func (job *Job) Tweak(name string) bool {
	on := contains(job.request.tweaks, name)
	if on && !contains(job.tweaksInForce, name) {
		job.tweaksInForce = append(job.tweaksInForce, name)
	}
	return on
}

// Latency records a latency. Only one task at a time may call it. Warm-up passes are discarded.
func (job *Job) Latency(took time.Duration) {
	job.latencies.record(uint64(took))
}

// AllParked says that every task is parked: memory is read now.
func (job *Job) AllParked() {
	job.whenParked()
}

func (job *Job) skipUnreadParams() error {
	for name := range job.request.params {
		if !job.paramsRead[name] {
			return Skip(fmt.Sprintf("has no parameter '%s'", name))
		}
	}
	return nil
}

func (job *Job) describe(result fields) {
	result["status"] = "ok"
	result["family"] = job.request.family
	result["size"] = job.Size
	result["threads"] = runtime.GOMAXPROCS(0)
	result["params"] = job.request.params
	result["tweaks"] = job.tweaksInForce
	if buckets := job.latencies.buckets(); len(buckets) > 0 {
		result["latency"] = buckets
	}
}
