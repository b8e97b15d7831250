package main

import (
	"handoff/harness"
	"handoff/tuned"
)

// One receiver selects over two senders' channels. A closed one becomes nil, which is never ready.
func prepareSelect(job *harness.Job) (harness.Pass, error) {
	capacity := job.Capacity(1024)
	traffic := harness.NewTraffic(job, 2, 2*capacity)
	if job.Tweak("ring") {
		return selectOverRings(traffic, capacity, job.Tweak("batch")), nil
	}
	if capacity == harness.Unbounded {
		return nil, noUnbounded
	}
	channels := [2]chan uint64{make(chan uint64, capacity), make(chan uint64, capacity)}
	receive := selectEach
	if job.Tweak("batch") {
		receive = selectBatches
	}
	return func() harness.Answer {
		var tasks harness.Tasks
		tasks.Count(func() harness.Answer {
			return receive(channels[0], channels[1], traffic.Receiver())
		})
		for i := range channels {
			channel, share := channels[i], traffic.Shares[i]
			tasks.Start(func() {
				send(channel, traffic, share)
				close(channel)
			})
		}
		return tasks.Join()
	}, nil
}

func selectOverRings(traffic *harness.Traffic, capacity int, batch bool) harness.Pass {
	both := []*tuned.Ring[uint64]{tuned.NewRing[uint64](capacity), tuned.NewRing[uint64](capacity)}
	return func() harness.Answer {
		var tasks harness.Tasks
		tasks.Count(func() harness.Answer {
			return drainWords(tuned.NewSelect(both...).Drain, batch, traffic.Receiver())
		})
		for i := range both {
			ring, share := both[i], traffic.Shares[i]
			tasks.Start(func() {
				sendToRing(ring.Port(), traffic, share)
				ring.Close()
			})
		}
		return tasks.Join()
	}
}

func selectEach(left, right <-chan uint64, receiver harness.Receiver) harness.Answer {
	for left != nil || right != nil {
		select {
		case message, open := <-left:
			if !open {
				left = nil
				continue
			}
			receiver.Read(message)
		case message, open := <-right:
			if !open {
				right = nil
				continue
			}
			receiver.Read(message)
		}
	}
	return receiver.Answer
}

func selectBatches(left, right <-chan uint64, receiver harness.Receiver) harness.Answer {
	for left != nil || right != nil {
		var message uint64
		var open bool
		ready := &left
		select {
		case message, open = <-left:
		case message, open = <-right:
			ready = &right
		}
		if !open {
			*ready = nil
			continue
		}
		receiver.Read(message)
		drain(*ready, &receiver)
	}
	return receiver.Answer
}
