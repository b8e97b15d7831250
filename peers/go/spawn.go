package main

import (
	"sync"

	"handoff/harness"
)

// The cost of starting a goroutine. It has no handle, so it leaves its result in a slice.
func prepareSpawn(job *harness.Job) (harness.Pass, error) {
	return func() harness.Answer {
		results := make([]harness.Answer, job.Size)
		var running sync.WaitGroup
		running.Add(len(results))
		for i := range results {
			index := i
			go func() {
				results[index] = harness.Answer{Ops: 1, Checksum: uint64(index)}
				running.Done()
			}()
		}
		running.Wait()
		var total harness.Answer
		for _, result := range results {
			total.Add(result)
		}
		return total
	}, nil
}
