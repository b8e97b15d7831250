package main

import (
	"time"

	"handoff/harness"
)

// Every other message is the time at which it was sent, which is not negative.
const chat = -1

// A goroutine chatters with another, then wakes it and keeps its thread busy.
func prepareWakeup(job *harness.Job) (harness.Pass, error) {
	chatter, busy := job.Time("chatter", "3ms"), job.Time("busy", "2ms")
	there, back := make(chan time.Duration, 1), make(chan uint64, 1)
	origin := time.Now()
	answer := func() {
		for round := uint64(0); round < job.Size; round++ {
			sent := <-there
			for ; sent == chat; sent = <-there {
				back <- 0
			}
			job.Latency(time.Since(origin) - sent)
			back <- round
		}
	}
	wake := func() (total harness.Answer) {
		for round := uint64(0); round < job.Size; round++ {
			for until := time.Since(origin) + chatter; time.Since(origin) < until; <-back {
				there <- chat
			}
			sent := time.Since(origin)
			there <- sent
			for time.Since(origin) < sent+busy {
			}
			total.Count(<-back)
		}
		return total
	}
	return func() harness.Answer {
		var tasks harness.Tasks
		tasks.Start(answer)
		tasks.Count(wake)
		return tasks.Join()
	}, nil
}
