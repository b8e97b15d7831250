package main

import (
	"runtime"
	"syscall"
	"time"

	"handoff/harness"
)

// withGenerator prepares a pass that has a generator, which is not one of the workers. Asleep in
// the kernel it would keep a worker's place until the runtime noticed, so it gets its own.
func withGenerator(job *harness.Job, report func()) {
	workers := runtime.GOMAXPROCS(job.Threads() + 1)
	job.AfterPass(func() {
		runtime.GOMAXPROCS(workers)
		report()
	})
}

func sleepUntil(start time.Time, due time.Duration) time.Duration {
	now := time.Since(start)
	for now < due {
		// The system's sleep: time.Sleep is a timer of the runtime. A signal may cut it short.
		timeout := syscall.NsecToTimeval(int64(due - now))
		syscall.Select(0, nil, nil, nil, &timeout)
		now = time.Since(start)
	}
	return now
}
