package main

import (
	"sync"

	"handoff/harness"
	"handoff/tuned"
)

// Goroutines contend for a sync.Mutex.
func prepareMutex(job *harness.Job) (harness.Pass, error) {
	switch job.Param("lock", "") {
	case "":
	case "fair":
		return nil, harness.Skip("Go has no fair lock: a sync.Mutex lets newcomers pass for 1 ms")
	default:
		return nil, harness.Skip("that lock is the JVM's")
	}
	shares := harness.Split(job.Size, job.Count("workers", 8, 1))
	steps, backoff := job.Count("work", 0, 0), job.Tweak("backoff")
	shared := &guarded{counter: harness.NewCounter(job)}
	// Within this many acquisitions, no worker can run out of cycles.
	early := job.Size / uint64(len(shares))
	if early == 0 {
		early = 1
	}
	turns := make([]uint64, len(shares))
	job.AfterPass(func() { job.Metric("largest_worker_share", largest(turns)/float64(early)) })
	return func() harness.Answer {
		var workers harness.Tasks
		for i := range shares {
			worker := i
			workers.Count(func() (answer harness.Answer) {
				answer, turns[worker] = shared.work(shares[worker], steps, early, backoff)
				return answer
			})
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

// work also returns how many of the early acquisitions were this worker's.
func (shared *guarded) work(
	share harness.Share, steps int, early uint64, backoff bool,
) (harness.Answer, uint64) {
	var cycles, sum, earlyTurns uint64
	for i := share.From; i < share.To; i++ {
		if steps > 0 {
			sum += harness.Mix(i, steps)
		}
		if !backoff {
			shared.lock.Lock()
		} else if !shared.lock.TryLock() {
			tuned.Contend(&shared.lock)
		}
		turn := shared.counter.Value
		if steps > 0 {
			shared.digest += harness.Mix(turn, steps)
		}
		shared.counter.Increment()
		shared.lock.Unlock()
		if turn < early {
			earlyTurns++
		}
		cycles++
	}
	return harness.Answer{Ops: cycles, Checksum: sum}, earlyTurns
}

func largest(counts []uint64) float64 {
	var most uint64
	for _, count := range counts {
		if count > most {
			most = count
		}
	}
	return float64(most)
}
