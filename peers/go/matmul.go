package main

import "handoff/harness"

// product is three square matrices, row by row.
type product struct {
	a, b, c      []int32
	size, cutoff int
}

// block is the work of adding a block of A times one of B to one of C. Each is given by its corner.
type block struct {
	a, b, c, side int
}

// They serve every pass.
var matrices *product

// Matrices are multiplied by quadrants. Go's compiler does not vectorise the leaf.
func prepareMatmul(job *harness.Job) (harness.Pass, error) {
	job.RequireSize(isPower(job.Size, 2), "a power of 2")
	if matrices == nil {
		matrices = newProduct(int(job.Size), job.Count("cutoff", 32, 1))
	}
	for i := range matrices.c {
		matrices.c[i] = 0
	}
	return func() harness.Answer {
		total := matrices.multiply(block{side: matrices.size})
		total.Checksum = matrices.checksum()
		return total
	}, nil
}

func newProduct(size, cutoff int) *product {
	a, b, c := make([]int32, size*size), make([]int32, size*size), make([]int32, size*size)
	for i := 0; i < size; i++ {
		for j := 0; j < size; j++ {
			a[i*size+j], b[i*size+j] = int32((3*i+j)%11), int32((i+5*j)%13)
		}
	}
	return &product{a, b, c, size, cutoff}
}

func (p *product) multiply(whole block) (total harness.Answer) {
	if whole.side <= p.cutoff {
		return p.leaf(whole)
	}
	half := whole.side / 2
	corner := func(row, column int) int { return (row*p.size + column) * half }
	for phase := 0; phase < 2; phase++ {
		k := phase
		total.Add(forkJoin(4, func(child int) harness.Answer {
			i, j := child/2, child%2
			a, b, c := whole.a+corner(i, k), whole.b+corner(k, j), whole.c+corner(i, j)
			return p.multiply(block{a, b, c, half})
		}))
	}
	return total
}

func (p *product) leaf(at block) harness.Answer {
	side := at.side
	for i := 0; i < side; i++ {
		sums := p.c[at.c+i*p.size:][:side]
		for k, factor := range p.a[at.a+i*p.size:][:side] {
			// Slices of one length need no bounds checks in the loop.
			for j, value := range p.b[at.b+k*p.size:][:side] {
				sums[j] += factor * value
			}
		}
	}
	return harness.Answer{Ops: uint64(side * side * side)}
}

func (p *product) checksum() (sum uint64) {
	for i := 0; i < p.size; i++ {
		for j, value := range p.c[i*p.size:][:p.size] {
			sum += uint64(i+1) * uint64(j+1) * uint64(value)
		}
	}
	return sum
}
