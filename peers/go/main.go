// The families on goroutines, channels and package sync.
//
//	go run . --family channel --size 1000000 --param capacity=1
package main

import "handoff/harness"

func main() {
	harness.Run(map[string]harness.Family{
		"channel":  {Prepare: prepareChannel, Tweaks: []string{"batch"}},
		"cpu":      {Prepare: prepareCPU},
		"idle":     {Prepare: prepareIdle, Parks: true},
		"mutex":    {Prepare: prepareMutex},
		"pingpong": {Prepare: preparePingpong},
		"select":   {Prepare: prepareSelect, Tweaks: []string{"batch"}},
		"spawn":    {Prepare: prepareSpawn},
	})
}
