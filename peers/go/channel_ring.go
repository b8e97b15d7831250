package main

import (
	"handoff/harness"
	"handoff/tuned"
)

// roomFor is how many messages a receiver of a ring takes under one lock.
func roomFor(batch bool) int {
	if batch {
		return batchSize
	}
	return 1
}

// wordRing is wordChannel for the ring tweak.
func wordRing(traffic *harness.Traffic, capacity int, batch bool) ends {
	ring := tuned.NewRing[uint64](capacity)
	return ends{
		send: func(share harness.Share) { sendToRing(ring.Port(), traffic, share) },
		receive: func(receiver harness.Receiver) harness.Answer {
			return drainWords(ring.Port().Drain, batch, receiver)
		},
		close: ring.Close,
	}
}

func sendToRing(port *tuned.Port[uint64], traffic *harness.Traffic, share harness.Share) {
	for i := share.From; i < share.To; i++ {
		port.Send(traffic.Message(i))
	}
}

func drainWords(drain func([]uint64) int, batch bool, receiver harness.Receiver) harness.Answer {
	messages := make([]uint64, roomFor(batch))
	for taken := drain(messages); taken > 0; taken = drain(messages) {
		for _, message := range messages[:taken] {
			receiver.Read(message)
		}
	}
	return receiver.Answer
}

func parcelRing[W words](traffic *harness.Traffic, capacity int, batch bool) ends {
	ring := tuned.NewRing[*W](capacity)
	return ends{
		send: func(share harness.Share) {
			port := ring.Port()
			for i := share.From; i < share.To; i++ {
				port.Send(wrap[W](traffic.Message(i)))
			}
		},
		receive: func(receiver harness.Receiver) harness.Answer {
			port, parcels := ring.Port(), make([]*W, roomFor(batch))
			for taken := port.Drain(parcels); taken > 0; taken = port.Drain(parcels) {
				for _, parcel := range parcels[:taken] {
					receiver.Read(unwrap(parcel))
				}
			}
			return receiver.Answer
		},
		close: ring.Close,
	}
}
