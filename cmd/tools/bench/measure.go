//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// contender is a row of the table: processes that run one after another, and are timed as one.
type contender struct {
	name     string
	dir      string
	commands [][]string
	// mayExit is an exit code that is no failure, beside 0.
	mayExit int
	// before, if set, puts things as a run expects them. verify refuses a run that did not do the work. Neither is timed.
	before func() error
	verify func(output []byte) error

	walls, cpus, peaks []float64 // in seconds and bytes
}

func (c *contender) time() float64   { return median(c.walls) }
func (c *contender) cpu() float64    { return median(c.cpus) }
func (c *contender) memory() float64 { return slices.Max(c.peaks) }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// race runs the contenders in turn, so that a slow spell of the machine meets them all. A first round warms the caches, and does not count.
func (b *bench) race(ctx context.Context, rounds int, contenders []*contender) error {
	syscall.Sync() // or writing the prepared files to disk would compete with the runs
	for round := range rounds + 1 {
		for _, c := range contenders {
			wall, cpu, peak, err := b.once(ctx, c)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			if round > 0 {
				c.walls, c.cpus, c.peaks = append(c.walls, wall.Seconds()), append(c.cpus, cpu.Seconds()), append(c.peaks, peak)
			}
		}
	}
	return nil
}

func (b *bench) once(ctx context.Context, c *contender) (wall, cpu time.Duration, peak float64, err error) {
	if c.before != nil {
		if err := c.before(); err != nil {
			return 0, 0, 0, err
		}
	}
	var output []byte
	for _, args := range c.commands {
		p, err := b.execute(ctx, c.dir, args)
		if err != nil && (p.ProcessState == nil || p.ExitCode() != c.mayExit) {
			return 0, 0, 0, err
		}
		output, wall, cpu, peak = p.output, wall+p.wall, cpu+p.UserTime()+p.SystemTime(), max(peak, p.peak())
	}
	return wall, cpu, peak, c.verify(output)
}

// process is one that has ended.
type process struct {
	*os.ProcessState
	wall   time.Duration
	output []byte
}

// peak is the most bytes that the process, or any one of its children, had in memory.
func (p process) peak() float64 {
	most := float64(p.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return most
	}
	return most * 1024
}

// execute runs a program that sees none of the user's settings, and always the same date.
func (b *bench) execute(ctx context.Context, dir string, args []string) (process, error) {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.scratch, "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C.UTF-8", "SOURCE_DATE_EPOCH=1767225600"}
	start := time.Now()
	err := cmd.Run()
	p := process{cmd.ProcessState, time.Since(start), stdout.Bytes()}
	if err != nil {
		return p, fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return p, nil
}

// do runs a program whose time does not matter.
func (b *bench) do(ctx context.Context, dir string, args ...string) ([]byte, error) {
	p, err := b.execute(ctx, dir, args)
	return p.output, err
}
