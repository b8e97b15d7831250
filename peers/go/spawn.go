package main

import (
	"runtime"
	"sync"

	"handoff/harness"
)

// The cost of starting a goroutine.
func prepareSpawn(job *harness.Job) (harness.Pass, error) {
	switch job.Choice("shape", "fan", "chain", "remote") {
	case "chain":
		end := make(chan harness.Answer, 1)
		return func() harness.Answer {
			go link(0, job.Size, harness.Answer{}, end)
			return <-end
		}, nil
	case "remote":
		// No thread outside the scheduler can start a goroutine. This is the nearest to one.
		return func() harness.Answer {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			return fan(job.Size)
		}, nil
	default:
		return func() harness.Answer { return fan(job.Size) }, nil
	}
}

// A goroutine has no handle, so it leaves its result in a slice.
func fan(count uint64) harness.Answer {
	results := make([]harness.Answer, count)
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
}

func link(index, count uint64, total harness.Answer, end chan<- harness.Answer) {
	total.Count(index)
	if index+1 == count {
		end <- total
		return
	}
	go link(index+1, count, total, end)
}
