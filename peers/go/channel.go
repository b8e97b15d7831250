package main

import "handoff/harness"

// The most messages that the batch tweak takes for each blocking receive.
const batchSize = 256

const noUnbounded = harness.Skip("Go has no unbounded channel")

// byPayload makes a channel for each payload.
type byPayload map[string]func(traffic *harness.Traffic, capacity int, batch bool) ends

var (
	channels = byPayload{
		"long": wordChannel, "object": parcelChannel[[4]uint64], "1k": parcelChannel[[128]uint64],
	}
	rings = byPayload{
		"long": wordRing, "object": parcelRing[[4]uint64], "1k": parcelRing[[128]uint64],
	}
)

// Senders and receivers share one channel, which is closed when the senders are done.
func prepareChannel(job *harness.Job) (harness.Pass, error) {
	capacity := job.Capacity(1024)
	ring := job.Tweak("ring")
	if capacity == harness.Unbounded && !ring {
		return nil, noUnbounded
	}
	receiverCount := job.Count("receivers", 1, 1)
	traffic := harness.NewTraffic(job, job.Count("senders", 1, 1), capacity)
	kinds := channels
	if ring {
		kinds = rings
	}
	payload := job.Choice("payload", "long", "object", "1k")
	channel := kinds[payload](traffic, capacity, job.Tweak("batch"))
	return func() harness.Answer {
		var receivers, senders harness.Tasks
		for i := 0; i < receiverCount; i++ {
			receivers.Count(func() harness.Answer { return channel.receive(traffic.Receiver()) })
		}
		for _, share := range traffic.Shares {
			share := share
			senders.Start(func() { channel.send(share) })
		}
		senders.Join()
		channel.close()
		return receivers.Join()
	}, nil
}

// ends has the whole loop of a sender and of a receiver, so that no message pays for the choice.
type ends struct {
	send    func(harness.Share)
	receive func(harness.Receiver) harness.Answer
	close   func()
}

func wordChannel(traffic *harness.Traffic, capacity int, batch bool) ends {
	channel := make(chan uint64, capacity)
	receive := receiveEach
	if batch {
		receive = receiveBatches
	}
	return ends{
		send:    func(share harness.Share) { send(channel, traffic, share) },
		receive: func(receiver harness.Receiver) harness.Answer { return receive(channel, receiver) },
		close:   func() { close(channel) },
	}
}

func send(channel chan<- uint64, traffic *harness.Traffic, share harness.Share) {
	for i := share.From; i < share.To; i++ {
		channel <- traffic.Message(i)
	}
}

func receiveEach(channel <-chan uint64, receiver harness.Receiver) harness.Answer {
	for message := range channel {
		receiver.Read(message)
	}
	return receiver.Answer
}

func receiveBatches(channel <-chan uint64, receiver harness.Receiver) harness.Answer {
	for message := range channel {
		receiver.Read(message)
		drain(channel, &receiver)
	}
	return receiver.Answer
}

// drain takes the rest of a batch, as far as it is queued already.
func drain(channel <-chan uint64, receiver *harness.Receiver) {
	for taken := 1; taken < batchSize; taken++ {
		select {
		case message, open := <-channel:
			if !open {
				return
			}
			receiver.Read(message)
		default:
			return
		}
	}
}
