package harness

import (
	"sync"
	"sync/atomic"
	"time"
)

// The values of lib/harness/Traffic.java.
const (
	patience  = 3 * time.Second
	stillness = 100 * time.Millisecond
)

// Traffic is the messages of one pass: senders get each from here, and receivers hand each back.
// When timed, that costs a branch that is never taken. Under --verify it traces what the very
// same loops deliver, and holds the receivers back to find the real capacity.
type Traffic struct {
	// Shares has each sender's range of indices.
	Shares []Share

	traced               bool
	size, promisedBuffer int64
	made                 atomic.Int64
	stall                sync.Once
	buffered             int64
	lock                 sync.Mutex
	received             []*[]uint64
}

// NewTraffic takes as promisedBuffer the capacity of all the channels together.
func NewTraffic(job *Job, senders, promisedBuffer int) *Traffic {
	traffic := &Traffic{
		Shares:         Split(job.Size, senders),
		traced:         job.request.verify,
		size:           int64(job.Size),
		promisedBuffer: int64(promisedBuffer),
	}
	job.trace = func() fields {
		return fields{"received": traffic.received, "buffered": traffic.buffered}
	}
	return traffic
}

// Message is the message with this index. Call it just before sending.
func (traffic *Traffic) Message(index uint64) uint64 {
	if traffic.traced {
		traffic.made.Add(1)
	}
	return index
}

// Receiver is called once by each receiver, before it first touches a channel.
func (traffic *Traffic) Receiver() Receiver {
	if !traffic.traced {
		return Receiver{}
	}
	traffic.stall.Do(traffic.awaitBlockedSenders)
	seen := &[]uint64{}
	traffic.lock.Lock()
	defer traffic.lock.Unlock()
	traffic.received = append(traffic.received, seen)
	return Receiver{seen: seen}
}

func (traffic *Traffic) awaitBlockedSenders() {
	deadline := time.Now().Add(patience)
	senders := int64(len(traffic.Shares))
	before := int64(-1)
	for {
		now := traffic.made.Load()
		full := now == traffic.size || now >= traffic.promisedBuffer+senders
		if now == before && (full || time.Now().After(deadline)) {
			break
		}
		before = now
		time.Sleep(stillness)
	}
	if before == traffic.size {
		traffic.buffered = before
	} else if before > senders {
		// A blocked sender has one message in hand.
		traffic.buffered = before - senders
	}
}

// Receiver counts and sums one receiver's messages.
type Receiver struct {
	Answer Answer
	seen   *[]uint64
}

// Read takes in a message.
func (receiver *Receiver) Read(message uint64) {
	if receiver.seen != nil {
		*receiver.seen = append(*receiver.seen, message)
	}
	receiver.Answer.Ops++
	receiver.Answer.Checksum += message
}
