package main

import (
	"sync"

	"handoff/harness"
)

// Goroutines contend for a sync.Mutex.
func prepareMutex(job *harness.Job) (harness.Pass, error) {
	shares := harness.Split(job.Size, job.Count("workers", 8, 1))
	steps := job.Count("work", 0, 0)
	shared := &guarded{counter: harness.NewCounter(job)}
	return func() harness.Answer {
		var workers harness.Tasks
		for _, share := range shares {
			share := share
			workers.Count(func() harness.Answer { return shared.work(share, steps) })
		}
		total := workers.Join()
		total.Checksum += shared.counter.Value + shared.digest
		return total
	}, nil
}

type guarded struct {
	lock    sync.Mutex
	counter harness.Counter
	digest  uint64
}

func (shared *guarded) work(share harness.Share, steps int) harness.Answer {
	var cycles, sum uint64
	for i := share.From; i < share.To; i++ {
		if steps > 0 {
			sum += harness.Mix(i, steps)
		}
		shared.lock.Lock()
		if steps > 0 {
			shared.digest += harness.Mix(shared.counter.Value, steps)
		}
		shared.counter.Increment()
		shared.lock.Unlock()
		cycles++
	}
	return harness.Answer{Ops: cycles, Checksum: sum}
}
