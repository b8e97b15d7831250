package harness

import (
	"math/bits"
	"time"
)

// The leading bits that tell buckets apart. With 8, a bucket is at most 1/128 of its value wide.
const keptBits = 8

// Histogram counts nanoseconds by how far they are shifted to fit keptBits, and by what is left.
type Histogram [64 - keptBits + 1][1 << keptBits]uint64

// Record counts one time.
func (counts *Histogram) Record(took time.Duration) {
	value := uint64(took)
	shift := bits.Len64(value >> keptBits)
	counts[shift][value>>shift]++
}

// buckets lists the highest value and the count of each bucket in use, as HdrHistogram does.
func (counts *Histogram) buckets() [][2]uint64 {
	var buckets [][2]uint64
	for shift := range counts {
		for leading, count := range &counts[shift] {
			if count > 0 {
				buckets = append(buckets, [2]uint64{uint64(leading+1)<<shift - 1, count})
			}
		}
	}
	return buckets
}

// P99 is the highest value of the first bucket by which 99% of the values are counted.
func (counts *Histogram) P99() uint64 {
	buckets := counts.buckets()
	var total, seen uint64
	for _, bucket := range buckets {
		total += bucket[1]
	}
	for _, bucket := range buckets {
		if seen += bucket[1]; seen*100 >= total*99 {
			return bucket[0]
		}
	}
	return 0
}
