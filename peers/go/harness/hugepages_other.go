//go:build !linux

package harness

func adviseHugePages([]byte) {}
