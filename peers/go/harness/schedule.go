package harness

import (
	"runtime"
	"syscall"
	"time"
)

// The values of lib/harness/Schedule.java.
const (
	lateAfter = time.Millisecond
	grace     = time.Second
)

// Schedule is one pass of an open loop. A message's latency counts from when it was due.
type Schedule struct {
	job          *Job
	rate         uint64
	start        time.Time
	stopped      time.Duration
	lag          histogram
	late, unsent uint64
}

// NewSchedule reads the rate parameter.
func NewSchedule(job *Job) *Schedule {
	schedule := &Schedule{job: job, rate: uint64(job.Count("rate", 10_000, 1))}
	job.withGenerator(schedule.report)
	return schedule
}

// withGenerator prepares a pass that has a generator, which is not one of the workers. Asleep in
// the kernel it would keep a worker's place until the runtime noticed, so it gets its own.
func (job *Job) withGenerator(report func()) {
	workers := runtime.GOMAXPROCS(job.request.threads + 1)
	job.afterPass = func() {
		runtime.GOMAXPROCS(workers)
		report()
	}
}

// Generate sends each message when it is due, from one OS thread. It returns those it gave up on.
func (schedule *Schedule) Generate(channel chan<- uint64) (unsent Answer) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	size := schedule.job.Size
	schedule.start = time.Now()
	deadline := schedule.dueAt(size) + grace
	var next uint64
	for ; next < size; next++ {
		due := schedule.dueAt(next)
		now := sleepUntil(schedule.start, due)
		if now > deadline {
			break
		}
		channel <- next
		schedule.lag.record(uint64(now - due))
		if now-due > lateAfter {
			schedule.late++
		}
	}
	schedule.stopped = time.Since(schedule.start)
	for ; next < size; next++ {
		unsent.Count(next)
	}
	schedule.unsent = unsent.Ops
	return unsent
}

// Received is called by the receiver for each message, and returns what it adds to the checksum.
func (schedule *Schedule) Received(index uint64) uint64 {
	schedule.job.Latency(time.Since(schedule.start) - schedule.dueAt(index))
	return index
}

func (schedule *Schedule) dueAt(index uint64) time.Duration {
	return time.Duration(index * uint64(time.Second) / schedule.rate)
}

func sleepUntil(start time.Time, due time.Duration) time.Duration {
	now := time.Since(start)
	for now < due {
		// The system's sleep: time.Sleep is a timer of the runtime. A signal may cut it short.
		timeout := syscall.NsecToTimeval(int64(due - now))
		syscall.Select(0, nil, nil, nil, &timeout)
		now = time.Since(start)
	}
	return now
}

func (schedule *Schedule) report() {
	job := schedule.job
	// Left out, the unsent messages would make an overloaded run look better.
	for index := job.Size - schedule.unsent; index < job.Size; index++ {
		job.Latency(schedule.stopped - schedule.dueAt(index))
	}
	job.figures["lag_p99_ns"] = int64(schedule.lag.p99())
	job.figures["late"] = int64(schedule.late)
	job.figures["unsent"] = int64(schedule.unsent)
}
