package main

import (
	"time"

	"handoff/harness"
)

// A goroutine for each wait. Go has one sleep, which never holds up a thread.
func prepareFanout(job *harness.Job) (harness.Pass, error) {
	sleepers := NewSleepers(job)
	results := make(chan uint64, job.Size)
	wait := func(index uint64) {
		sleepers.Running()
		time.Sleep(sleepers.Sleep)
		results <- sleepers.Woke(index)
	}
	return func() (total harness.Answer) {
		for i := uint64(0); i < job.Size; i++ {
			sleepers.Starting(i)
			go wait(i)
		}
		for i := uint64(0); i < job.Size; i++ {
			total.Count(<-results)
		}
		return total
	}, nil
}
