package main

import (
	"math"

	"handoff/harness"
	"handoff/tuned"
)

// Lanes of goroutines, with a channel between neighbours.
func preparePipeline(job *harness.Job) (harness.Pass, error) {
	capacity := job.Capacity(16)
	if job.Tweak("ring") {
		newRing := func() *tuned.Ring[uint64] { return tuned.NewRing[uint64](capacity) }
		return pipeline(job, newRing, startLaneOfRings), nil
	}
	if capacity == harness.Unbounded {
		return nil, noUnbounded
	}
	return pipeline(job, func() chan uint64 { return make(chan uint64, capacity) }, startLane), nil
}

func pipeline[L any](
	job *harness.Job, newLink func() L, start func(*harness.Tasks, []L, harness.Share, int),
) harness.Pass {
	shares := harness.Split(job.Size, job.Count("lanes", 1, 1))
	stages, work := job.Count("stages", 0, 0), job.Count("work", 0, 0)
	lanes := make([][]L, len(shares))
	for lane := range lanes {
		for i := 0; i <= stages; i++ {
			lanes[lane] = append(lanes[lane], newLink())
		}
	}
	return func() harness.Answer {
		var tasks harness.Tasks
		for lane, links := range lanes {
			start(&tasks, links, shares[lane], work)
		}
		return tasks.Join()
	}
}

// From the receiver back to the sender, so that each task has somewhere to send.
func startLane(tasks *harness.Tasks, channels []chan uint64, share harness.Share, work int) {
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
				out <- harness.Mix(<-in, work)&math.MaxInt64 + 1
			}
		})
	}
	tasks.Start(func() {
		for i := share.From; i < share.To; i++ {
			first <- i
		}
	})
}

func startLaneOfRings(tasks *harness.Tasks, rings []*tuned.Ring[uint64], share harness.Share, work int) {
	first, last := rings[0].Port(), rings[len(rings)-1].Port()
	tasks.Count(func() (total harness.Answer) {
		for i := share.From; i < share.To; i++ {
			message, _ := last.Receive()
			total.Count(message)
		}
		return total
	})
	for stage := len(rings) - 1; stage > 0; stage-- {
		in, out := rings[stage-1].Port(), rings[stage].Port()
		tasks.Start(func() {
			for i := share.From; i < share.To; i++ {
				message, _ := in.Receive()
				out.Send(harness.Mix(message, work)&math.MaxInt64 + 1)
			}
		})
	}
	tasks.Start(func() {
		for i := share.From; i < share.To; i++ {
			first.Send(i)
		}
	})
}
