package main

import "handoff/harness"

// words is a payload, which a channel carries by a pointer to the heap.
type words interface {
	[4]uint64 | [128]uint64
}

// parcelChannel is wordChannel for payloads. They have loops of their own, because Go would make
// an indirect call for every message in loops that both shared.
func parcelChannel[W words](traffic *harness.Traffic, capacity int, batch bool) ends {
	channel := make(chan *W, capacity)
	return ends{
		send: func(share harness.Share) {
			for i := share.From; i < share.To; i++ {
				channel <- wrap[W](traffic.Message(i))
			}
		},
		receive: func(receiver harness.Receiver) harness.Answer {
			for parcel := range channel {
				receiver.Read(unwrap(parcel))
				if batch {
					drainParcels(channel, &receiver)
				}
			}
			return receiver.Answer
		},
		close: func() { close(channel) },
	}
}

func drainParcels[W words](channel <-chan *W, receiver *harness.Receiver) {
	for taken := 1; taken < batchSize; taken++ {
		var parcel *W
		select {
		case parcel = <-channel:
		default:
		}
		if parcel == nil {
			return
		}
		receiver.Read(unwrap(parcel))
	}
}

func wrap[W words](word uint64) *W {
	parcel := new(W)
	for i := 0; i < len(*parcel); i++ {
		(*parcel)[i] = word
	}
	return parcel
}

func unwrap[W words](parcel *W) uint64 {
	var sum uint64
	for i := 0; i < len(*parcel); i++ {
		sum += (*parcel)[i]
	}
	return sum
}
