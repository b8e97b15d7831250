package main

import (
	"math"
	"sync/atomic"
	"time"

	"handoff/harness"
)

// The 99th percentile of the standard normal distribution.
const z99 = 2.3263478740408408

// waits is how long downstream calls take: log-normal, and the same series in every language.
type waits struct {
	median      time.Duration
	spread      float64
	seed        uint64
	calls       atomic.Uint64
	drawn, held atomic.Int64
}

func (w *waits) read(job *harness.Job, seed uint64) {
	w.median, w.seed = job.Time("wait", "50ms"), seed
	if job.Param("wait-p99", "fixed") != "fixed" {
		w.spread = math.Log(float64(job.Time("wait-p99", ""))/float64(w.median)) / z99
	}
}

func (w *waits) next() time.Duration {
	key, wait := w.seed<<40+2*(w.calls.Add(1)-1), w.median
	if w.spread > 0 {
		normal := math.Sqrt(-2*math.Log(uniform(key))) * math.Cos(2*math.Pi*uniform(key+1))
		wait = time.Microsecond * time.Duration(math.Round(float64(wait)*math.Exp(w.spread*normal)/1000))
	}
	w.drawn.Add(int64(wait))
	return wait
}

func (w *waits) report(job *harness.Job, slotTime float64) {
	held, drawn := float64(w.held.Load()), float64(w.drawn.Load())
	// Time beyond the waits is the scheduler's.
	job.Metric("slots_busy_pct", 100*math.Min(held, drawn)/slotTime)
	job.Metric("slots_held_pct", 100*held/slotTime)
	job.Metric("mean_wait_ns", drawn/math.Max(1, float64(w.calls.Load())))
}

func uniform(key uint64) float64 {
	return float64(harness.Mix(key, 1)>>11+1) * 0x1p-53
}

// backlog has the latencies of each quarter of the requests.
type backlog [4]struct{ count, sum, squares float64 }

func (b *backlog) record(index, offered uint64, latency time.Duration) {
	quarter := &b[4*index/offered]
	quarter.count++
	quarter.sum += float64(latency)
	quarter.squares += float64(latency) * float64(latency)
}

func (b *backlog) report(job *harness.Job, offered uint64, span time.Duration) {
	var means [4]float64
	var variance, total float64
	for i, quarter := range b {
		size := math.Max(1, quarter.count)
		means[i], total = quarter.sum/size, total+quarter.sum
		if i%2 == 1 {
			variance += math.Max(0, quarter.squares/size-means[i]*means[i]) / size
		}
	}
	rise := means[3] - means[1] - 2*math.Sqrt(variance)
	job.Metric("backlog_growth_pct", math.Max(0, 100*rise/(float64(span)/2)))
	job.Metric("mean_latency_ns", total/float64(offered))
}
