package main

import (
	"runtime"

	"handoff/harness"
)

// Goroutines that only yield. Gosched puts each on the scheduler's one global queue.
func prepareYield(job *harness.Job) (harness.Pass, error) {
	shares := harness.Split(job.Size, job.Count("tasks", 100, 1))
	return func() harness.Answer {
		var tasks harness.Tasks
		for _, share := range shares {
			share := share
			tasks.Count(func() (total harness.Answer) {
				for i := share.From; i < share.To; i++ {
					runtime.Gosched()
					total.Count(i)
				}
				return total
			})
		}
		return tasks.Join()
	}, nil
}
