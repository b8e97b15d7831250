package harness

import (
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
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
	latencies     Histogram
	metrics       map[string]mean
	afterPass     func()
	whenParked    func()
	trace         func() fields
}

type mean struct {
	sum, count float64
}

func newJob(request *request) *Job {
	return &Job{
		Size:          request.size,
		request:       request,
		paramsRead:    map[string]bool{},
		tweaksInForce: []string{},
		metrics:       map[string]mean{},
		whenParked:    func() {},
		trace:         func() fields { return fields{} },
	}
}

// Threads is how many workers the runtime may use.
func (job *Job) Threads() int {
	return job.request.threads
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

// Time is a parameter that is a time, such as 20ms.
func (job *Job) Time(name, fallback string) time.Duration {
	text := job.Param(name, fallback)
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 {
		refuse("%s needs a time such as 200us or 20ms, not '%s'", name, text)
	}
	return value
}

// Choice is a parameter that is one of some words, of which the first is the default.
func (job *Job) Choice(name string, words ...string) string {
	given := job.Param(name, words[0])
	if !contains(words, given) {
		refuse("%s takes %s, not '%s'", name, strings.Join(words, " or "), given)
	}
	return given
}

// RequireSize ends the process unless the size keeps the family's rule.
func (job *Job) RequireSize(kept bool, rule string) {
	if !kept {
		refuse("the size of %s is %s, not %d", job.request.family, rule, job.Size)
	}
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
	job.latencies.Record(took)
}

// Metric records a figure of the family's own. Its mean over the timed passes is reported.
// Only one task at a time may call it.
func (job *Job) Metric(name string, value float64) {
	earlier := job.metrics[name]
	job.metrics[name] = mean{earlier.sum + value, earlier.count + 1}
}

// PeakMetric is Metric for a figure of which the highest value is reported.
func (job *Job) PeakMetric(name string, value float64) {
	if earlier, recorded := job.metrics[name]; recorded {
		value = math.Max(earlier.sum, value)
	}
	job.metrics[name] = mean{value, 1}
}

// AfterPass has report called off the clock, when the pass that is being prepared is over.
func (job *Job) AfterPass(report func()) {
	job.afterPass = report
}

// AllParked says that every task is parked: memory is read now.
func (job *Job) AllParked() {
	job.whenParked()
}

func (job *Job) finishPass() {
	if job.afterPass != nil {
		job.afterPass()
		job.afterPass = nil
	}
}

func (job *Job) forgetWarmup() {
	job.latencies, job.metrics = Histogram{}, map[string]mean{}
}

func (job *Job) skipUnreadParams() error {
	for name := range job.request.params {
		if !job.paramsRead[name] {
			return Skip(fmt.Sprintf("has no parameter '%s'", name))
		}
	}
	return nil
}

func (job *Job) describe(result fields) error {
	result["status"] = "ok"
	result["family"] = job.request.family
	result["size"] = job.Size
	result["threads"] = runtime.GOMAXPROCS(0)
	result["params"] = job.request.params
	result["tweaks"] = job.tweaksInForce
	if buckets := job.latencies.buckets(); len(buckets) > 0 {
		result["latency"] = buckets
	}
	metrics := fields{}
	for name, recorded := range job.metrics {
		value := recorded.sum / recorded.count
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("the metric '%s' is not a finite number", name)
		}
		metrics[name] = value
	}
	if len(metrics) > 0 {
		result["metrics"] = metrics
	}
	return nil
}
