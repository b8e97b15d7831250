// Package tuned has the ideas of lib/tuned for goroutines. It uses supported APIs only.
package tuned

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// The same as in lib/tuned.
const (
	firstBackoff = 200 * time.Nanosecond
	mostBackoff  = 25600 * time.Nanosecond
	lockBackoff  = 1500 * time.Nanosecond
	lockRetries  = 4
)

// guard is a test-and-test-and-set lock with exponential back-off. Its holder never blocks.
type guard struct {
	held atomic.Bool
}

func (g *guard) enter() {
	if !g.held.CompareAndSwap(false, true) {
		g.contend()
	}
}

func (g *guard) leave() {
	g.held.Store(false)
}

func (g *guard) contend() {
	for backoff := firstBackoff; ; {
		if backoff <= mostBackoff {
			spin(backoff)
			backoff *= 2
		} else {
			// The holder has probably been preempted, and may need this worker.
			runtime.Gosched()
		}
		if !g.held.Load() && g.held.CompareAndSwap(false, true) {
			return
		}
	}
}

// Contend takes a lock that TryLock found held. It first leaves the holder alone for a while, where
// Lock would keep taking the cache line from it.
func Contend(lock *sync.Mutex) {
	for retry := 0; retry < lockRetries; retry++ {
		spin(lockBackoff)
		if lock.TryLock() {
			return
		}
	}
	lock.Lock()
}

var origin = time.Now()

func spin(length time.Duration) {
	for end := time.Since(origin) + length; time.Since(origin) < end; {
	}
}
