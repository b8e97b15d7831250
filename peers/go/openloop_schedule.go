package main

import (
	"runtime"
	"time"

	"handoff/harness"
)

// The values of the JVM's schedule.
const (
	lateAfter = time.Millisecond
	grace     = time.Second
)

// Schedule is one pass of an open loop. A message's latency counts from when it was due.
type Schedule struct {
	job          *harness.Job
	rate         uint64
	start        time.Time
	stopped      time.Duration
	lag          harness.Histogram
	late, unsent uint64
}

// NewSchedule reads the rate parameter.
func NewSchedule(job *harness.Job) *Schedule {
	schedule := &Schedule{job: job, rate: uint64(job.Count("rate", 10_000, 1))}
	withGenerator(job, schedule.report)
	return schedule
}

// Generate sends each message when it is due, from one OS thread. It returns those it gave up on.
func (schedule *Schedule) Generate(channel chan<- uint64) (unsent harness.Answer) {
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
		schedule.lag.Record(now - due)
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

func (schedule *Schedule) report() {
	job := schedule.job
	// Left out, the unsent messages would make an overloaded run look better.
	for index := job.Size - schedule.unsent; index < job.Size; index++ {
		job.Latency(schedule.stopped - schedule.dueAt(index))
	}
	job.Metric("lag_p99_ns", float64(schedule.lag.P99()))
	job.Metric("late", float64(schedule.late))
	job.Metric("unsent", float64(schedule.unsent))
}
