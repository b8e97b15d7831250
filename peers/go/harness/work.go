package harness

import "sync"

// Answer is what a pass, or a task within it, counted and summed.
type Answer struct {
	Ops, Checksum uint64
}

// Add adds another answer to this one.
func (answer *Answer) Add(other Answer) {
	answer.Ops += other.Ops
	answer.Checksum += other.Checksum
}

// Count adds one operation, which gave this value.
func (answer *Answer) Count(value uint64) {
	answer.Ops++
	answer.Checksum += value
}

// Share is the indices from From up to, but not including, To.
type Share struct {
	From, To uint64
}

// Split cuts 0..n-1 into contiguous shares. The first n % parts are one longer.
func Split(n uint64, parts int) []Share {
	shares := make([]Share, parts)
	var from uint64
	for part := range shares {
		to := from + n/uint64(parts)
		if uint64(part) < n%uint64(parts) {
			to++
		}
		shares[part] = Share{from, to}
		from = to
	}
	return shares
}

// Mix is the suite's unit of CPU work: steps of splitmix64, each of which needs the one before.
func Mix(z uint64, steps int) uint64 {
	for step := 0; step < steps; step++ {
		z += 0x9E3779B97F4A7C15
		z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
		z = (z ^ z>>27) * 0x94D049BB133111EB
		z ^= z >> 31
	}
	return z
}

// Tasks is a group of long-lived goroutines whose answers add up.
type Tasks struct {
	running sync.WaitGroup
	lock    sync.Mutex
	total   Answer
}

// Start starts a task that has no answer.
func (tasks *Tasks) Start(task func()) {
	tasks.running.Add(1)
	go func() {
		task()
		tasks.running.Done()
	}()
}

// Count starts a task whose answer counts towards the group's.
func (tasks *Tasks) Count(task func() Answer) {
	tasks.Start(func() {
		answer := task()
		tasks.lock.Lock()
		defer tasks.lock.Unlock()
		tasks.total.Add(answer)
	})
}

// Join waits for every task, and returns the sum of their answers.
func (tasks *Tasks) Join() Answer {
	tasks.running.Wait()
	return tasks.total
}
