package main

import (
	"sync"
	"sync/atomic"

	"handoff/harness"
)

// The memory of a parked goroutine. The gate is a sync.Cond and not a channel, because a task
// gives up the lock only once it is a waiter: whoever holds the lock has an exact count.
func prepareIdle(job *harness.Job) (harness.Pass, error) {
	depth := job.Count("depth", 0, 0)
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
		}
		var returned atomic.Uint64
		task := func() {
			if depth == 0 {
				waitAtGate()
			} else {
				returned.Add(descend(depth, waitAtGate))
			}
			running.Done()
		}
		running.Add(int(job.Size))
		for i := uint64(0); i < job.Size; i++ {
			go task()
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
		return harness.Answer{Ops: proven, Checksum: released + returned.Load()}
	}, nil
}

// descend waits under so many frames, and counts them as they return.
//
//go:noinline
func descend(frames int, wait func()) uint64 {
	if frames == 1 {
		wait()
		return 1
	}
	return descend(frames-1, wait) + 1
}
