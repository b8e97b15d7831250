package harness

import (
	"sync/atomic"
	"time"
)

// Under verification, every so many increments linger, to let a faulty lock admit another.
const (
	lingerEvery = 64
	linger      = 100 * time.Microsecond
)

// Counter is the state that a lock protects. Under --verify it notices two tasks inside at once.
type Counter struct {
	Value uint64
	watch *watch
}

type watch struct {
	inside, overlaps atomic.Int64
}

// NewCounter makes a counter at 0.
func NewCounter(job *Job) Counter {
	if !job.request.verify {
		return Counter{}
	}
	watch := &watch{}
	job.trace = func() fields { return fields{"overlaps": watch.overlaps.Load()} }
	return Counter{watch: watch}
}

// Increment is called with the lock held.
func (counter *Counter) Increment() {
	if counter.watch != nil {
		counter.lookForCompany()
	}
	counter.Value++
}

func (counter *Counter) lookForCompany() {
	if counter.watch.inside.Add(1) > 1 {
		counter.watch.overlaps.Add(1)
	}
	if counter.Value%lingerEvery == 0 {
		time.Sleep(linger)
	}
	counter.watch.inside.Add(-1)
}
