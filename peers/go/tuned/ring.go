package tuned

import "math"

// A larger ring grows as it fills, so that an unbounded one is not large from the start.
const mostSlotsAtFirst = 4096

// Ring is the channel of lib/tuned/Channel.java. Like a chan, it buffers exactly its capacity, and
// whoever finds a peer waiting completes the peer's operation too. Unlike one, its lock only spins,
// and Drain takes many messages under one lock. Goroutines use it through a Port each.
type Ring[T any] struct {
	guard
	closed                bool
	capacity, head, count int
	// Their number is a power of two; it is count that enforces the capacity.
	slots              []T
	senders, receivers queue[T]
	// The signal of a Select that waits for this ring.
	watch chan struct{}
}

// NewRing makes a rendezvous at capacity 0, and a ring whose senders never wait below that.
func NewRing[T any](capacity int) *Ring[T] {
	if capacity < 0 {
		capacity = math.MaxInt
	}
	slots := 1
	for slots < capacity && slots < mostSlotsAtFirst {
		slots *= 2
	}
	return &Ring[T]{capacity: capacity, slots: make([]T, slots)}
}

// Close is called once, after the last send. Receivers still get what is buffered.
func (ring *Ring[T]) Close() {
	ring.enter()
	ring.closed = true
	waiting := ring.receivers.first
	ring.receivers = queue[T]{}
	ring.leaveAndTellSelect()
	for waiting != nil {
		receiver := waiting
		waiting, receiver.refused = receiver.next, true
		receiver.wake()
	}
}

// Port is one goroutine's access to a ring. It holds the message while that goroutine waits.
type Port[T any] struct {
	ring    *Ring[T]
	message T
	one     [1]T
	refused bool
	next    *Port[T]
	signal  chan struct{}
}

// Port makes a port.
func (ring *Ring[T]) Port() *Port[T] {
	return &Port[T]{ring: ring, signal: make(chan struct{}, 1)}
}

// Send waits for room.
func (port *Port[T]) Send(message T) {
	ring := port.ring
	ring.enter()
	if receiver := ring.receivers.poll(); receiver != nil {
		ring.leave()
		receiver.message = message
		receiver.wake()
	} else if ring.count < ring.capacity {
		if ring.count == len(ring.slots) {
			ring.grow()
		}
		ring.append(message)
		ring.leaveAndTellSelect()
	} else {
		port.message = message
		ring.senders.add(port)
		// At capacity 0, a waiting sender is the only sign of a message.
		ring.leaveAndTellSelect()
		port.await()
	}
}

// Drain waits for a message, then takes as many as are ready and fit. It returns how many, which
// is 0 only once the ring is closed and empty.
func (port *Port[T]) Drain(into []T) int {
	ring := port.ring
	ring.enter()
	if ring.hasMessages() || ring.closed {
		return ring.takeAndLeave(into)
	}
	ring.receivers.add(port)
	ring.leave()
	port.await()
	if port.refused {
		return 0
	}
	into[0] = port.message
	return 1
}

// Receive is Drain for one message. It returns false once the ring is closed and empty.
func (port *Port[T]) Receive() (T, bool) {
	taken := port.Drain(port.one[:])
	return port.one[0], taken > 0
}

func (port *Port[T]) await() { <-port.signal }

func (port *Port[T]) wake() { port.signal <- struct{}{} }

// takeAndLeave does what len(into) receives would: the ring first, then the senders behind it.
func (ring *Ring[T]) takeAndLeave(into []T) int {
	taken := 0
	for ; taken < len(into) && ring.count > 0; taken++ {
		var nothing T
		into[taken], ring.slots[ring.head] = ring.slots[ring.head], nothing
		ring.head = (ring.head + 1) & (len(ring.slots) - 1)
		ring.count--
	}
	var served *Port[T]
	for taken < len(into) || ring.count < ring.capacity {
		sender := ring.senders.poll()
		if sender == nil {
			break
		}
		if taken < len(into) {
			into[taken] = sender.message
			taken++
		} else {
			ring.append(sender.message)
		}
		sender.next, served = served, sender
	}
	ring.leave()
	for served != nil {
		// Once awake, a sender may queue again, which changes its link.
		sender := served
		served = sender.next
		sender.wake()
	}
	return taken
}

func (ring *Ring[T]) hasMessages() bool {
	return ring.count > 0 || ring.senders.first != nil
}

func (ring *Ring[T]) append(message T) {
	ring.slots[(ring.head+ring.count)&(len(ring.slots)-1)] = message
	ring.count++
}

func (ring *Ring[T]) grow() {
	larger := make([]T, 2*len(ring.slots))
	oldest := copy(larger, ring.slots[ring.head:])
	copy(larger[oldest:], ring.slots[:ring.head])
	ring.slots, ring.head = larger, 0
}

func (ring *Ring[T]) leaveAndTellSelect() {
	if ring.watch == nil {
		ring.leave()
		return
	}
	watch := ring.watch
	ring.watch = nil
	ring.leave()
	select {
	case watch <- struct{}{}:
	default:
	}
}

// queue has the ports that wait, oldest first.
type queue[T any] struct {
	first, last *Port[T]
}

func (q *queue[T]) add(port *Port[T]) {
	port.next = nil
	if q.first == nil {
		q.first = port
	} else {
		q.last.next = port
	}
	q.last = port
}

func (q *queue[T]) poll() *Port[T] {
	port := q.first
	if port != nil {
		q.first = port.next
	}
	return port
}
