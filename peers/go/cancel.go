package main

import (
	"context"
	"sync"
	"time"

	"handoff/harness"
)

// Goroutines that wait for a timer or for one context, which is cancelled.
func prepareCancel(job *harness.Job) (harness.Pass, error) {
	marks := make([]bool, job.Size)
	return func() (total harness.Answer) {
		scope, cancel := context.WithCancel(context.Background())
		var arriving, running sync.WaitGroup
		arriving.Add(len(marks))
		running.Add(len(marks))
		for i := range marks {
			mark := &marks[i]
			go func() {
				arriving.Done()
				*mark = isCancelledInSleep(scope)
				running.Done()
			}()
		}
		arriving.Wait()
		since := time.Now()
		cancel()
		running.Wait()
		job.Metric("ns_per_cancel", float64(time.Since(since))/float64(len(marks)))
		for index, marked := range marks {
			if marked {
				total.Count(uint64(index))
			}
		}
		return total
	}, nil
}

func isCancelledInSleep(scope context.Context) bool {
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	select {
	case <-timer.C:
		return false
	case <-scope.Done():
		return true
	}
}
