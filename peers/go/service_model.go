package main

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"handoff/harness"
)

// Service is one pass of the service model, as on the JVM.
type Service struct {
	Fanout, Pool int
	Wait         time.Duration

	job                *harness.Job
	offered, seed      uint64
	steps, limit       int
	deadline, passTook time.Duration
	lag                harness.Histogram
	slotTime           atomic.Int64
	mixed              atomic.Uint64

	books                     sync.Mutex
	ended                     harness.Answer
	inFlight, mostInFlight    int
	completed, timedOut, shed int64
}

// Arrival is one request.
type Arrival struct {
	Deadline time.Time

	service *Service
	index   uint64
}

// NewService reads every parameter of the family.
func NewService(job *harness.Job) *Service {
	service := &Service{
		Fanout:   job.Count("fanout", 3, 0),
		Pool:     job.Count("pool", 200, 1),
		Wait:     job.Time("wait", "20ms"),
		job:      job,
		offered:  (job.Size*uint64(job.Count("rate", 1000, 1)) + 999) / 1000,
		seed:     uint64(job.Count("seed", 1, 0)),
		steps:    job.Count("steps", 0, 0),
		limit:    job.Count("limit", 10_000, 1),
		deadline: job.Time("deadline", "1s"),
	}
	// Only a pool of OS threads has handlers.
	job.Param("handlers", "")
	withGenerator(job, service.report)
	return service
}

// Offer hands each request to the handler when it is due, from one OS thread, and waits until all
// have ended. The handler only starts a task.
func (service *Service) Offer(handler func(Arrival)) harness.Answer {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	next := arrivals(service.seed, service.offered, time.Duration(service.job.Size)*time.Millisecond)
	start := time.Now()
	for index := uint64(0); index < service.offered; index++ {
		due := next()
		service.lag.Record(sleepUntil(start, due) - due)
		if service.admit(index) {
			handler(Arrival{start.Add(due + service.deadline), service, index})
		}
	}
	for !service.isIdle() {
		time.Sleep(time.Millisecond)
	}
	service.passTook = time.Since(start)
	return service.ended
}

// SlotHeldSince is called when a slot is given back. Time beyond the wait is the scheduler's.
func (service *Service) SlotHeldSince(taken time.Time) {
	held := time.Since(taken)
	if held > service.Wait {
		held = service.Wait
	}
	service.slotTime.Add(int64(held))
}

// Compute does the CPU work, unless the deadline is already past. It returns whether it did.
func (request Arrival) Compute() bool {
	if time.Until(request.Deadline) <= 0 {
		return false
	}
	request.service.mixed.Add(harness.Mix(request.index, request.service.steps))
	return true
}

// End is called once. A request that is answered after its deadline has timed out too.
func (request Arrival) End(answered bool) {
	service := request.service
	took := service.deadline - time.Until(request.Deadline)
	service.books.Lock()
	defer service.books.Unlock()
	if answered && took <= service.deadline {
		service.completed++
	} else {
		service.timedOut++
	}
	service.job.Latency(took)
	service.ended.Count(request.index)
	service.inFlight--
}

func (service *Service) admit(index uint64) bool {
	service.books.Lock()
	defer service.books.Unlock()
	if service.inFlight == service.limit {
		service.shed++
		service.job.Latency(service.deadline)
		service.ended.Count(index)
		return false
	}
	if service.inFlight++; service.inFlight > service.mostInFlight {
		service.mostInFlight = service.inFlight
	}
	return true
}

func (service *Service) isIdle() bool {
	service.books.Lock()
	defer service.books.Unlock()
	return service.inFlight == 0
}

func (service *Service) report() {
	job, perSlot := service.job, service.slotTime.Load()/int64(service.Pool)
	job.Metric("completed", float64(service.completed))
	job.Metric("timed_out", float64(service.timedOut))
	job.Metric("shed", float64(service.shed))
	job.Metric("most_alive", float64(service.mostInFlight))
	job.Metric("lag_p99_ns", float64(service.lag.P99()))
	job.Metric("slots_busy_pct", float64(perSlot*100/int64(service.passTook)))
}

// arrivals gives Poisson arrivals, stretched so that just count of them fall within the span.
func arrivals(seed, count uint64, span time.Duration) (next func() time.Duration) {
	state := seed
	gap := func() float64 {
		state = harness.Mix(state, 1)
		return -math.Log(float64(state>>11+1) * 0x1p-53)
	}
	var total, sum float64
	for i := uint64(0); i <= count; i++ {
		total += gap()
	}
	state = seed
	return func() time.Duration {
		sum += gap()
		return time.Duration(sum * float64(span) / total)
	}
}
