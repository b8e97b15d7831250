package main

import (
	"context"
	"time"

	"handoff/harness"
)

// A goroutine for each request and each downstream call, with a channel for the slots. At the
// deadline, the context ends the calls that are left.
func prepareService(job *harness.Job) (harness.Pass, error) {
	service := NewService(job)
	slots := make(chan struct{}, service.Pool)
	return func() harness.Answer {
		return service.Offer(func(request *Arrival) {
			go func() { request.End(request.Compute() && callAll(service, slots, request.Deadline)) }()
		})
	}, nil
}

func callAll(service *Service, slots chan struct{}, deadline time.Time) bool {
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	replies := make(chan bool, service.Fanout)
	for i := 0; i < service.Fanout; i++ {
		go func() { replies <- call(ctx, service, slots) }()
	}
	for i := 0; i < service.Fanout; i++ {
		if !<-replies {
			return false
		}
	}
	return true
}

func call(ctx context.Context, service *Service, slots chan struct{}) bool {
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return false
	}
	defer func() { <-slots }()
	defer service.SlotHeldSince(time.Now())
	reply := time.NewTimer(service.Wait())
	defer reply.Stop()
	select {
	case <-reply.C:
		return true
	case <-ctx.Done():
		return false
	}
}
