package main

import (
	"sync"

	"handoff/harness"
)

// The memory of a parked goroutine. The gate is a sync.Cond and not a channel, because a task
// gives up the lock only once it is a waiter: whoever holds the lock has an exact count.
func prepareIdle(job *harness.Job) (harness.Pass, error) {
	return func() harness.Answer {
		var lock sync.Mutex
		var parked, released uint64
		gate, allParked := sync.NewCond(&lock), sync.NewCond(&lock)
		var running sync.WaitGroup
		waitAtGate := func() {
			lock.Lock()
			parked++
			if parked == job.Size {
				allParked.Signal()
			}
			gate.Wait()
			released++
			lock.Unlock()
			running.Done()
		}
		running.Add(int(job.Size))
		for i := uint64(0); i < job.Size; i++ {
			go waitAtGate()
		}

		lock.Lock()
		for parked < job.Size {
			allParked.Wait()
		}
		proven := parked - released
		lock.Unlock()
		job.AllParked()
		gate.Broadcast()
		running.Wait()
		return harness.Answer{Ops: proven, Checksum: released}
	}, nil
}
