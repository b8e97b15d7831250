// The families on goroutines, channels and package sync.
//
//	go run . --family channel --size 1000000 --param capacity=1
package main

import "handoff/harness"

func main() {
	harness.Run(map[string]harness.Family{
		"cancel":   {Prepare: prepareCancel},
		"channel":  {Prepare: prepareChannel, Tweaks: []string{"ring", "batch"}},
		"context":  {Prepare: prepareContext},
		"cpu":      {Prepare: prepareCPU},
		"fanout":   {Prepare: prepareFanout},
		"fib":      {Prepare: prepareFib},
		"idle":     {Prepare: prepareIdle, Method: harness.Parked},
		"matmul":   {Prepare: prepareMatmul},
		"mutex":    {Prepare: prepareMutex, Tweaks: []string{"backoff"}},
		"nqueens":  {Prepare: prepareNQueens},
		"openloop": {Prepare: prepareOpenLoop, Method: harness.Once},
		"pingpong": {Prepare: preparePingpong},
		"pipeline": {Prepare: preparePipeline, Tweaks: []string{"ring"}},
		"select":   {Prepare: prepareSelect, Tweaks: []string{"ring", "batch"}},
		"service":  {Prepare: prepareService, Method: harness.Once},
		"skynet":   {Prepare: prepareSkynet},
		"socket":   {Prepare: prepareSocket},
		"spawn":    {Prepare: prepareSpawn},
		"timeout":  {Prepare: prepareTimeout},
		"wakeup":   {Prepare: prepareWakeup, Method: harness.Once},
		"yield":    {Prepare: prepareYield},
	})
}
