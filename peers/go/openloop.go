package main

import "handoff/harness"

// A goroutine that is locked to its own thread sends to another on a fixed schedule.
func prepareOpenLoop(job *harness.Job) (harness.Pass, error) {
	schedule := NewSchedule(job)
	channel := make(chan uint64, 1024)
	return func() harness.Answer {
		var receiver harness.Tasks
		receiver.Count(func() (total harness.Answer) {
			for index := range channel {
				total.Count(schedule.Received(index))
			}
			return total
		})
		total := schedule.Generate(channel)
		close(channel)
		total.Add(receiver.Join())
		return total
	}, nil
}
