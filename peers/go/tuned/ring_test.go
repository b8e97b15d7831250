package tuned

import (
	"fmt"
	"sync"
	"testing"
)

const perSender = 3000

// Sender s sends s*perSender and up, in order.
func startSenders(rings ...*Ring[int]) *sync.WaitGroup {
	var running sync.WaitGroup
	running.Add(len(rings))
	for s, ring := range rings {
		go func(first int, port *Port[int]) {
			for i := 0; i < perSender; i++ {
				port.Send(first + i)
			}
			running.Done()
		}(s*perSender, ring.Port())
	}
	return &running
}

func collect(drain func([]int) int, room int) (all []int) {
	batch := make([]int, room)
	for taken := drain(batch); taken > 0; taken = drain(batch) {
		all = append(all, batch[:taken]...)
	}
	return all
}

func requireOnceAndInOrder(t *testing.T, senders int, received ...[]int) {
	seen := make([]int, senders*perSender)
	for _, messages := range received {
		next := make([]int, senders)
		for _, message := range messages {
			if message < next[message/perSender] {
				t.Fatalf("%d came after %d", message, next[message/perSender])
			}
			next[message/perSender] = message
			seen[message]++
		}
	}
	for message, times := range seen {
		if times != 1 {
			t.Fatalf("%d arrived %d times", message, times)
		}
	}
}

func forEachShape(t *testing.T, test func(t *testing.T, capacity, room int)) {
	for _, capacity := range []int{0, 1, 3, 100, -1} {
		for _, room := range []int{1, 7, 256} {
			t.Run(fmt.Sprint(capacity, room), func(t *testing.T) { test(t, capacity, room) })
		}
	}
}

func TestEveryMessageArrivesOnceAndInOrder(t *testing.T) {
	forEachShape(t, func(t *testing.T, capacity, room int) {
		ring := NewRing[int](capacity)
		results := make(chan []int)
		for r := 0; r < 3; r++ {
			go func() { results <- collect(ring.Port().Drain, room) }()
		}
		startSenders(ring, ring, ring, ring).Wait()
		ring.Close()
		requireOnceAndInOrder(t, 4, <-results, <-results, <-results)
	})
}

func TestASelectOutlivesARingThatClosesEarly(t *testing.T) {
	forEachShape(t, func(t *testing.T, capacity, room int) {
		left, right := NewRing[int](capacity), NewRing[int](capacity)
		go func() {
			startSenders(left, right).Wait()
			left.Close()
			last := right.Port()
			for i := 0; i < perSender; i++ {
				last.Send(2*perSender + i)
			}
			right.Close()
		}()
		requireOnceAndInOrder(t, 3, collect(NewSelect(left, right).Drain, room))
	})
}

func TestARingThatWrappedKeepsItsOrderAsItGrows(t *testing.T) {
	ring := NewRing[int](-1)
	port := ring.Port()
	port.Send(0)
	first := make([]int, 1)
	port.Drain(first)
	for i := 1; i < 4*perSender; i++ {
		port.Send(i)
	}
	ring.Close()
	requireOnceAndInOrder(t, 4, append(first, collect(port.Drain, 256)...))
}
