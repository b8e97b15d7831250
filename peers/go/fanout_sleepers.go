package main

import (
	"sync/atomic"
	"time"

	"handoff/harness"
)

// Sleepers is the tasks of one fan-out pass: how late they wake, and how many overlap.
type Sleepers struct {
	Sleep time.Duration

	origin           time.Time
	dueAt, wokeAt    []time.Duration
	alive, mostAlive atomic.Int64
}

// NewSleepers reads the sleep and blocking parameters.
func NewSleepers(job *harness.Job) *Sleepers {
	job.Choice("blocking", "no", "yes")
	sleepers := &Sleepers{
		Sleep:  time.Duration(job.Count("sleep", 40, 0)) * time.Millisecond,
		origin: time.Now(),
		dueAt:  make([]time.Duration, job.Size),
		wokeAt: make([]time.Duration, job.Size),
	}
	job.AfterPass(func() {
		for index, due := range sleepers.dueAt {
			job.Latency(sleepers.wokeAt[index] - due)
		}
		job.PeakMetric("most_alive", float64(sleepers.mostAlive.Load()))
	})
	return sleepers
}

// Starting is called by the parent just before it starts a task.
func (sleepers *Sleepers) Starting(index uint64) {
	sleepers.dueAt[index] = time.Since(sleepers.origin) + sleepers.Sleep
}

// Running is called by a task just before it waits.
func (sleepers *Sleepers) Running() {
	now := sleepers.alive.Add(1)
	for {
		most := sleepers.mostAlive.Load()
		if now <= most || sleepers.mostAlive.CompareAndSwap(most, now) {
			return
		}
	}
}

// Woke is called by a task just after its wait, and returns what it is to send.
func (sleepers *Sleepers) Woke(index uint64) uint64 {
	sleepers.wokeAt[index] = time.Since(sleepers.origin)
	sleepers.alive.Add(-1)
	return index
}
