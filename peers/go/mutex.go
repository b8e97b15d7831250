package main

import (
	"sync"

	"handoff/harness"
)

// Goroutines contend for a sync.Mutex.
func prepareMutex(job *harness.Job) (harness.Pass, error) {
	shares := harness.Split(job.Size, job.Count("workers", 8, 1))
	shared := &guarded{counter: harness.NewCounter(job)}
	return func() harness.Answer {
		var workers harness.Tasks
		for _, share := range shares {
			share := share
			workers.Count(func() harness.Answer { return shared.work(share) })
		}
		cycles := workers.Join().Ops
		return harness.Answer{Ops: cycles, Checksum: shared.counter.Value}
	}, nil
}

type guarded struct {
	lock    sync.Mutex
	counter harness.Counter
}

func (shared *guarded) work(share harness.Share) harness.Answer {
	var cycles uint64
	for i := share.From; i < share.To; i++ {
		shared.lock.Lock()
		shared.counter.Increment()
		shared.lock.Unlock()
		cycles++
	}
	return harness.Answer{Ops: cycles}
}
