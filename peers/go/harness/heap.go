package harness

import (
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
)

// heapTweak is the tweak that gives Go the heap of a JVM. It applies to any family.
const heapTweak = "gc"

// The limit covers stacks and the runtime's tables too, so the heap never takes all of it.
const touchedShare = 0.9

// useWholeHeap is GOGC=off with GOMEMLIMIT: Go collects only when the heap is full.
func useWholeHeap(request *request) {
	budget := heapBudget()
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(budget)
	if request.warmupPasses == 0 && request.warmupLeast == 0 {
		return
	}
	// Otherwise warm passes pay for page faults until they have been through the heap once.
	pages := make([]byte, int64(touchedShare*float64(budget)))
	adviseHugePages(pages)
	for at := 0; at < len(pages); at += os.Getpagesize() {
		pages[at] = 1
	}
	runtime.GC()
}

// heapBudget is the heap that the runner would give a JVM for this work, or else its least.
func heapBudget() int64 {
	bytes, err := strconv.ParseInt(os.Getenv("HANDOFF_HEAP_BYTES"), 10, 64)
	if err != nil {
		return 1 << 30
	}
	return bytes
}
