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

	job                *harness.Job
	offered, seed      uint64
	steps, limit       int
	deadline, passTook time.Duration
	lag                harness.Histogram
	waits              waits
	allocate, hold     int
	mixed              atomic.Uint64

	books                     sync.Mutex
	ended                     harness.Answer
	backlog                   backlog
	inFlight, mostInFlight    int
	completed, timedOut, shed int64
}

// Arrival is one request.
type Arrival struct {
	Deadline time.Time

	service *Service
	index   uint64
	memory  []*piece
}

// A request's memory comes in pieces, as it would in objects.
type piece [256]byte

// NewService reads every parameter of the family.
func NewService(job *harness.Job) *Service {
	service := &Service{
		Fanout:   job.Count("fanout", 3, 0),
		Pool:     job.Count("pool", 2000, 1),
		allocate: job.Count("allocate", 0, 0),
		hold:     job.Count("hold", 0, 0),
		job:      job,
		offered:  (job.Size*uint64(job.Count("rate", 1000, 1)) + 999) / 1000,
		seed:     uint64(job.Count("seed", 1, 0)),
		steps:    job.Count("steps", 0, 0),
		limit:    job.Count("limit", 10_000, 1),
		deadline: job.Time("deadline", "1s"),
	}
	service.waits.read(job, service.seed)
	// Only a pool of OS threads has handlers.
	job.Param("handlers", "")
	withGenerator(job, service.report)
	return service
}

// Offer hands each request to the handler when it is due, from one OS thread, and waits until all
// have ended. The handler only starts a task.
func (service *Service) Offer(handler func(*Arrival)) harness.Answer {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	next := arrivals(service.seed, service.offered, time.Duration(service.job.Size)*time.Millisecond)
	start := time.Now()
	for index := uint64(0); index < service.offered; index++ {
		due := next()
		service.lag.Record(sleepUntil(start, due) - due)
		if service.admit(index) {
			handler(&Arrival{start.Add(due + service.deadline), service, index, nil})
		}
	}
	for !service.isIdle() {
		time.Sleep(time.Millisecond)
	}
	service.passTook = time.Since(start)
	return service.ended
}

// Wait is how long a call holds the slot that it has just got.
func (service *Service) Wait() time.Duration {
	return service.waits.next()
}

// SlotHeldSince is called when a slot is given back.
func (service *Service) SlotHeldSince(taken time.Time) {
	service.waits.held.Add(int64(time.Since(taken)))
}

func pieces(bytes int) []*piece {
	all := make([]*piece, (bytes+len(piece{})-1)/len(piece{}))
	for i := range all {
		all[i] = new(piece)
	}
	return all
}

// Compute allocates and computes, unless the deadline is already past. It returns whether it did.
func (request *Arrival) Compute() bool {
	if time.Until(request.Deadline) <= 0 {
		return false
	}
	request.memory = pieces(request.service.allocate)
	request.memory = pieces(request.service.hold)
	request.service.mixed.Add(harness.Mix(request.index, request.service.steps))
	return true
}

// End is called once. A request that is answered after its deadline has timed out too.
func (request *Arrival) End(answered bool) {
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
	service.backlog.record(request.index, service.offered, took)
	request.memory = nil
	service.ended.Count(request.index)
	service.inFlight--
}

func (service *Service) admit(index uint64) bool {
	service.books.Lock()
	defer service.books.Unlock()
	if service.inFlight == service.limit {
		service.shed++
		service.job.Latency(service.deadline)
		service.backlog.record(index, service.offered, service.deadline)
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
	job := service.job
	job.Metric("completed", float64(service.completed))
	job.Metric("timed_out", float64(service.timedOut))
	job.Metric("shed", float64(service.shed))
	job.Metric("most_alive", float64(service.mostInFlight))
	job.Metric("lag_p99_ns", float64(service.lag.P99()))
	service.waits.report(job, float64(service.Pool)*float64(service.passTook))
	service.backlog.report(job, service.offered, time.Duration(job.Size)*time.Millisecond)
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
