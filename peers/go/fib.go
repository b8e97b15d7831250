package main

import (
	"sync"

	"handoff/harness"
)

// A goroutine for every fork of the naive recursion.
func prepareFib(job *harness.Job) (harness.Pass, error) {
	cutoff := uint64(job.Count("cutoff", 0, 0))
	return func() harness.Answer { return fib(job.Size, cutoff) }, nil
}

// It does without forkJoin, whose slice and closure would be much of the cost of so small a node.
func fib(k, cutoff uint64) harness.Answer {
	if k < 2 || k <= cutoff {
		return fibAlone(k)
	}
	var forked struct {
		running sync.WaitGroup
		answer  harness.Answer
	}
	forked.running.Add(1)
	go func() {
		forked.answer = fib(k-1, cutoff)
		forked.running.Done()
	}()
	inline := fib(k-2, cutoff)
	forked.running.Wait()
	return fibNode(forked.answer, inline)
}

func fibAlone(k uint64) harness.Answer {
	if k < 2 {
		return harness.Answer{Ops: 1, Checksum: k}
	}
	return fibNode(fibAlone(k-1), fibAlone(k-2))
}

func fibNode(left, right harness.Answer) harness.Answer {
	return harness.Answer{Ops: left.Ops + right.Ops + 1, Checksum: left.Checksum + right.Checksum}
}
