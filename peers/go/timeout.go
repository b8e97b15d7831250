package main

import (
	"time"

	"handoff/harness"
)

// The values of workloads/timeout/harness/Calls.java.
const (
	ignoredEvery = 9973
	shortTimeout = time.Millisecond
	longTimeout  = 30 * time.Second
)

// A select between the reply and a timer. Each client keeps one timer, which is the cheapest way:
// context.WithTimeout would make a new one for every call.
func prepareTimeout(job *harness.Job) (harness.Pass, error) {
	shares := harness.Split(job.Size, job.Count("clients", 100, 1))
	return func() harness.Answer {
		var tasks harness.Tasks
		for _, share := range shares {
			share, requests, replies := share, make(chan uint64, 1), make(chan uint64, 1)
			tasks.Start(func() { serveCalls(requests, replies) })
			tasks.Count(func() harness.Answer { return makeCalls(requests, replies, share) })
		}
		return tasks.Join()
	}, nil
}

func makeCalls(requests chan<- uint64, replies <-chan uint64, share harness.Share) (total harness.Answer) {
	defer close(requests)
	timer := time.NewTimer(longTimeout)
	timer.Stop()
	for index := share.From; index < share.To; index++ {
		requests <- index
		if index%ignoredEvery == 0 {
			timer.Reset(shortTimeout)
		} else {
			timer.Reset(longTimeout)
		}
		select {
		case reply := <-replies:
			timer.Stop()
			total.Count(reply)
		case <-timer.C:
			total.Count(0)
		}
	}
	return total
}

func serveCalls(requests <-chan uint64, replies chan<- uint64) {
	for index := range requests {
		if index%ignoredEvery != 0 {
			replies <- index + 1
		}
	}
}
