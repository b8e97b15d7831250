package main

import (
	"sync"

	"handoff/harness"
)

// forkJoin starts a goroutine for each child but the last, computes that itself, and adds them up.
func forkJoin(children int, child func(int) harness.Answer) harness.Answer {
	forked := make([]harness.Answer, children-1)
	var running sync.WaitGroup
	running.Add(len(forked))
	for i := range forked {
		index := i
		go func() {
			forked[index] = child(index)
			running.Done()
		}()
	}
	total := child(len(forked))
	running.Wait()
	for _, answer := range forked {
		total.Add(answer)
	}
	return total
}

// isPower says whether n is a power of the base.
func isPower(n, base uint64) bool {
	for n%base == 0 {
		n /= base
	}
	return n == 1
}
