package main

import "handoff/harness"

const (
	cpuChunks = 256
	cpuSteps  = 32
)

// A goroutine for each chunk of pure computation.
func prepareCPU(job *harness.Job) (harness.Pass, error) {
	chunks := harness.Split(job.Size, cpuChunks)
	return func() harness.Answer {
		var tasks harness.Tasks
		for _, chunk := range chunks {
			chunk := chunk
			tasks.Count(func() harness.Answer { return compute(chunk) })
		}
		return tasks.Join()
	}, nil
}

func compute(chunk harness.Share) harness.Answer {
	var count, sum uint64
	for i := chunk.From; i < chunk.To; i++ {
		sum += harness.Mix(i, cpuSteps)
		count++
	}
	return harness.Answer{Ops: count, Checksum: sum}
}
