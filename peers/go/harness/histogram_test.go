package harness

import (
	"testing"
	"time"
)

func TestABucketIsWithinOnePercentOfItsValues(t *testing.T) {
	for value := uint64(0); value < 1<<50; value += value/37 + 1 {
		var counts Histogram
		counts.Record(time.Duration(value))
		buckets := counts.buckets()
		if len(buckets) != 1 || buckets[0][0] < value || buckets[0][0] > value+value/100 {
			t.Fatalf("%d is counted as %v", value, buckets)
		}
	}
}

func TestP99LeavesOutOneValueInAHundred(t *testing.T) {
	var counts Histogram
	equal(t, counts.P99(), 0)
	for value := time.Duration(1); value <= 200; value++ {
		counts.Record(value)
	}
	equal(t, counts.P99(), 198)
}
