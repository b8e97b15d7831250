package main

import (
	"context"
	"sync"

	"handoff/harness"
)

type requestKey struct{}

// A context with one value, which the parent hands to every child by itself.
func prepareContext(job *harness.Job) (harness.Pass, error) {
	reads := job.Count("reads", 1, 1)
	return func() (total harness.Answer) {
		bound := context.WithValue(context.Background(), requestKey{}, job.Size)
		answers := make([]harness.Answer, job.Size)
		var running sync.WaitGroup
		running.Add(len(answers))
		for i := range answers {
			answer := &answers[i]
			go func() {
				*answer = readContext(bound, reads)
				running.Done()
			}()
		}
		running.Wait()
		for _, answer := range answers {
			total.Add(answer)
		}
		return total
	}, nil
}

func readContext(bound context.Context, times int) (total harness.Answer) {
	for i := 0; i < times; i++ {
		total.Count(bound.Value(requestKey{}).(uint64))
	}
	return total
}
