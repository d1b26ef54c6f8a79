package command

import "runtime/debug"

const (
	// gcPercent lets the heap grow to eleven times what is live, which is a few megabytes as a rule.
	gcPercent = 1000
	// heapLimit holds that growth back when much is live, as with a very wide table.
	heapLimit = 128 << 20
)

// CollectSeldom is for work that makes much garbage and keeps little, where the
// default would spend a third of the time collecting. It returns the way back.
func CollectSeldom() (restore func()) {
	percent, limit := debug.SetGCPercent(gcPercent), debug.SetMemoryLimit(heapLimit)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}

// manyTables is from where a database's plan alone nears heapLimit, under which the collector would never rest.
const manyTables = 300

// CollectSeldomUnless leaves the default for a database of many tables.
func CollectSeldomUnless(tables int) (restore func()) {
	if tables >= manyTables {
		return func() {}
	}
	return CollectSeldom()
}

// CollectSeldomFor leaves the default for one pipeline, which gains little, and whose refusal must take little memory.
func CollectSeldomFor(pipelines int) (restore func()) {
	if pipelines <= 1 {
		return func() {}
	}
	return CollectSeldom()
}
