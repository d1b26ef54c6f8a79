package main

import (
	"runtime/debug"
)

const (
	// gcPercent lets the heap grow to eleven times what is live, which is a few megabytes as a rule.
	gcPercent = 1000
	// heapLimit holds that growth back when much is live, as with a very wide table.
	heapLimit = 128 << 20
)

// collectSeldom is for work that makes much garbage and keeps little, where the
// default would spend a third of the time collecting. It returns the way back.
func collectSeldom() (restore func()) {
	percent, limit := debug.SetGCPercent(gcPercent), debug.SetMemoryLimit(heapLimit)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
