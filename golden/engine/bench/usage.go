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
		used.Memory = max(used.Memory, resident(p.cmd.Process.Pid))
	}
	require.NoError(t, p.Wait(), tail(p.Output()))
	used.Processor = p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	return used
}

// resident sums the memory of a process group.
func resident(group int) (bytes int) {
	const groupField, pagesField = 2, 21           // of those that follow the program's name
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, file := range files {
		stat, _ := os.ReadFile(file) // the process may have ended
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) > pagesField && fields[groupField] == strconv.Itoa(group) {
			pages, _ := strconv.Atoi(fields[pagesField])
			bytes += pages * os.Getpagesize()
		}
	}
	return bytes
}
