package main

import "handoff/harness"

// Lanes of goroutines, with a channel between neighbours.
func preparePipeline(job *harness.Job) (harness.Pass, error) {
	capacity := job.Capacity(16)
	if capacity == harness.Unbounded {
		return nil, noUnbounded
	}
	shares := harness.Split(job.Size, job.Count("lanes", 1, 1))
	stages := job.Count("stages", 0, 0)
	lanes := make([][]chan uint64, len(shares))
	for lane := range lanes {
		for i := 0; i <= stages; i++ {
			lanes[lane] = append(lanes[lane], make(chan uint64, capacity))
		}
	}
	return func() harness.Answer {
		var tasks harness.Tasks
		for lane, channels := range lanes {
			startLane(&tasks, channels, shares[lane])
		}
		return tasks.Join()
	}, nil
}

// From the receiver back to the sender, so that each task has somewhere to send.
func startLane(tasks *harness.Tasks, channels []chan uint64, share harness.Share) {
	first, last := channels[0], channels[len(channels)-1]
	tasks.Count(func() (total harness.Answer) {
		for i := share.From; i < share.To; i++ {
			total.Count(<-last)
		}
		return total
	})
	for stage := len(channels) - 1; stage > 0; stage-- {
		in, out := channels[stage-1], channels[stage]
		tasks.Start(func() {
			for i := share.From; i < share.To; i++ {
				out <- <-in + 1
			}
		})
	}
	tasks.Start(func() {
		for i := share.From; i < share.To; i++ {
			first <- i
		}
	})
}
