package main

import (
	"time"

	"handoff/harness"
)

// A prime, so that the samples do not fall in step with a scheduler's periodic checks.
const timedEvery = 17

// Round trips between two goroutines: the cost of parking and waking.
func preparePingpong(job *harness.Job) (harness.Pass, error) {
	capacity := job.Capacity(1)
	if capacity == harness.Unbounded {
		return nil, noUnbounded
	}
	there, back := make(chan uint64, capacity), make(chan uint64, capacity)
	return func() harness.Answer {
		var tasks harness.Tasks
		tasks.Start(func() { pong(there, back, job.Size) })
		tasks.Count(func() harness.Answer { return ping(there, back, job.Size, job) })
		return tasks.Join()
	}, nil
}

func ping(there chan<- uint64, back <-chan uint64, trips uint64, job *harness.Job) harness.Answer {
	var token, trip uint64
	// time.Since reads one clock, where time.Now reads two.
	origin := time.Now()
	for ; trip < trips; trip++ {
		timed := trip%timedEvery == 0
		var start time.Duration
		if timed {
			start = time.Since(origin)
		}
		there <- token + 1
		token = <-back
		if timed {
			job.Latency(time.Since(origin) - start)
		}
	}
	return harness.Answer{Ops: trip, Checksum: token}
}

func pong(there <-chan uint64, back chan<- uint64, trips uint64) {
	for trip := uint64(0); trip < trips; trip++ {
		back <- <-there + 1
	}
}
