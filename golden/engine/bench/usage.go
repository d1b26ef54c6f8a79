package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Usage is what a process and all that it started have taken. Memory is the most that they had resident at once, in bytes.
type Usage struct {
	Processor time.Duration
	Memory    int
}

func (u Usage) String() string {
	return fmt.Sprintf("%.1f s of processor time, %.2f GB", u.Processor.Seconds(), float64(u.Memory)/1e9)
}

// AsGenerated takes the tests' own tuning off a script, and leaves it a heap of 1 GB.
func AsGenerated() Env {
	return Env{"SPARK_SUBMIT_OPTS": "", "SPARK_LAUNCHER_OPTS": "", "SPARK_SUBMIT_ARGS": "", "EXECUTOR_MEMORY": "1g"}
}

// Measure waits for a process, which must succeed. It reads Linux's /proc.
func (p *Process) Measure(t *testing.T) (used Usage) {
	t.Helper()
	for ; !p.Ended(); time.Sleep(250 * time.Millisecond) {
		used.Memory = max(used.Memory, p.usage().Memory)
	}
	require.NoError(t, p.Wait(), tail(p.Output()))
	used.Processor = p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	return used
}

// MeasureUntil measures a process that stays up, from the last such call until it has done something and gone quiet again.
func (p *Process) MeasureUntil(t *testing.T, what string, done func() bool) (used Usage) {
	t.Helper()
	const quiet = 100 * time.Millisecond // in a second
	var now Usage
	p.Until(t, what, func() bool {
		before := p.usage()
		time.Sleep(time.Second)
		now = p.usage()
		used.Memory = max(used.Memory, before.Memory, now.Memory)
		return now.Processor-before.Processor < quiet && done()
	})
	used.Processor, p.measured = now.Processor-p.measured, now.Processor
	return used
}

// usage sums the process group's memory now, and its processor time so far.
func (p *Process) usage() (used Usage) {
	const groupField, firstTimeField, pagesField = 2, 11, 21 // of those that follow the program's name
	const tick = 10 * time.Millisecond
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, file := range files {
		stat, _ := os.ReadFile(file) // the process may have ended
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) <= pagesField || fields[groupField] != strconv.Itoa(p.cmd.Process.Pid) {
			continue
		}
		pages, _ := strconv.Atoi(fields[pagesField])
		used.Memory += pages * os.Getpagesize()
		for _, field := range fields[firstTimeField : firstTimeField+4] { // user and system, its own and its ended children's
			ticks, _ := strconv.Atoi(field)
			used.Processor += time.Duration(ticks) * tick
		}
	}
	return used
}
