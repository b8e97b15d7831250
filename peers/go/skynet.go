package main

import "handoff/harness"

const branches = 10

// A 10-way tree of goroutines.
func prepareSkynet(job *harness.Job) (harness.Pass, error) {
	job.RequireSize(isPower(job.Size, branches), "a power of 10")
	cutoff := uint64(job.Count("cutoff", 0, 0))
	return func() harness.Answer { return skynet(0, job.Size, cutoff) }, nil
}

func skynet(first, leaves, cutoff uint64) harness.Answer {
	if leaves == 1 || leaves <= cutoff {
		return skynetAlone(first, leaves)
	}
	each := leaves / branches
	total := forkJoin(branches, func(child int) harness.Answer {
		return skynet(first+uint64(child)*each, each, cutoff)
	})
	total.Ops++
	return total
}

func skynetAlone(first, leaves uint64) harness.Answer {
	if leaves == 1 {
		return harness.Answer{Ops: 1, Checksum: first}
	}
	total, each := harness.Answer{Ops: 1}, leaves/branches
	for child := uint64(0); child < branches; child++ {
		total.Add(skynetAlone(first+child*each, each))
	}
	return total
}
