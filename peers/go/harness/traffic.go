package harness

import (
	"math"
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
// At the defaults, that costs a branch that is never taken. Behind it are the work parameter and
// --verify, which traces what the very same loops deliver, and holds the receivers back to find
// the real capacity.
type Traffic struct {
	// Shares has each sender's range of indices.
	Shares []Share

	plain, traced        bool
	work                 int
	size, promisedBuffer int64
	made                 atomic.Int64
	stall                sync.Once
	buffered             int64
	lock                 sync.Mutex
	received             []*[]uint64
}

// NewTraffic takes as promisedBuffer the capacity of all the channels together.
func NewTraffic(job *Job, senders, promisedBuffer int) *Traffic {
	work := job.Count("work", 0, 0)
	traffic := &Traffic{
		Shares:         Split(job.Size, senders),
		plain:          work == 0 && !job.request.verify,
		work:           work,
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
	if traffic.plain {
		return index
	}
	return traffic.compose(index)
}

func (traffic *Traffic) compose(index uint64) uint64 {
	if traffic.traced {
		traffic.made.Add(1)
	}
	return Mix(index, traffic.work) & math.MaxInt64
}

// Receiver is called once by each receiver, before it first touches a channel.
func (traffic *Traffic) Receiver() Receiver {
	if !traffic.traced {
		return Receiver{plain: traffic.plain, work: traffic.work}
	}
	traffic.stall.Do(traffic.awaitBlockedSenders)
	seen := &[]uint64{}
	traffic.lock.Lock()
	defer traffic.lock.Unlock()
	traffic.received = append(traffic.received, seen)
	return Receiver{work: traffic.work, seen: seen}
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
	plain  bool
	work   int
	seen   *[]uint64
}

// Read takes in a message. Any longer, and the compiler would not inline it.
func (receiver *Receiver) Read(message uint64) {
	if !receiver.plain {
		message = receiver.digest(message)
	}
	receiver.Answer.Ops++
	receiver.Answer.Checksum += message
}

func (receiver *Receiver) digest(message uint64) uint64 {
	if receiver.seen != nil {
		*receiver.seen = append(*receiver.seen, message)
	}
	return Mix(message, receiver.work)
}
