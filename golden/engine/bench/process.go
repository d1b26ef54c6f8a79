package bench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// patience bounds every wait: a cold JVM on two busy cores can take minutes.
	patience     = 6 * time.Minute
	pollInterval = 50 * time.Millisecond
	shownLines   = 150
)

// running holds each *Process that has not ended.
var running sync.Map

// Process is a program, with all that it starts, running in the background.
type Process struct {
	cmd  *exec.Cmd
	log  string
	done chan struct{}
	err  error
	// measured is the processor time that MeasureUntil has counted.
	measured time.Duration
}

func command(dir string, env Env, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, env.list()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// launch starts a process that may outlive the test.
func launch(t *testing.T, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{cmd: cmd, log: filepath.Join(scratchDir(t), "output"), done: make(chan struct{})}
	log, err := os.Create(p.log)
	require.NoError(t, err)
	cmd.Stdout, cmd.Stderr = log, log
	require.NoError(t, errors.Join(cmd.Start(), log.Close()))

	running.Store(p, nil)
	go func() {
		p.err = cmd.Wait()
		p.signal(syscall.SIGKILL) // Whatever it started ends with it.
		running.Delete(p)
		close(p.done)
	}()
	if deadline, ok := t.Deadline(); ok {
		// go test's timeout panics without cleaning up.
		time.AfterFunc(time.Until(deadline)-time.Second, p.Kill)
	}
	return p
}

// start starts a process that ends with the test, and shows its output if the test fails.
func start(t *testing.T, cmd *exec.Cmd) *Process {
	t.Helper()
	p := launch(t, cmd)
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			t.Logf("Output of %s:\n%s", p, tail(p.Output()))
		}
	})
	return p
}

// run runs a command to its end, fails the test unless it succeeds, and returns its output.
func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	p := launch(t, cmd)
	err := p.Wait()
	require.NoError(t, err, tail(p.Output()))
	return p.Output()
}

// String names the program and its last argument, which tells one Java program from another.
func (p *Process) String() string {
	name := filepath.Base(p.cmd.Path)
	if args := p.cmd.Args[1:]; len(args) > 0 {
		name += " ... " + filepath.Base(args[len(args)-1])
	}
	return name
}

// Wait waits for the process to end. Any exit status but 0 gives an error that wraps [exec.ExitError].
func (p *Process) Wait() error {
	select {
	case <-p.done:
	case <-time.After(patience):
		p.Kill()
		return fmt.Errorf("%s did not end within %s", p, patience)
	}
	if p.err != nil {
		return fmt.Errorf("%s: %w", p, p.err)
	}
	return nil
}

// Until waits for a condition, and fails the test if the process ends before it holds.
func (p *Process) Until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for {
		ended := p.Ended()
		if holds() {
			return
		}
		require.False(t, ended, "%s ended while waiting for %s", p, what)
		require.True(t, time.Now().Before(deadline), "waited %s for %s", patience, what)
		time.Sleep(pollInterval)
	}
}

// Ended reports whether the process has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Kill ends the whole process group at once, as a lost machine would.
func (p *Process) Kill() {
	p.signal(syscall.SIGKILL)
	<-p.done
}

// Terminate asks the whole process group to stop, as a scheduler would. Follow it with Wait.
func (p *Process) Terminate() { p.signal(syscall.SIGTERM) }

func (p *Process) signal(signal syscall.Signal) {
	if !p.Ended() {
		_ = syscall.Kill(-p.cmd.Process.Pid, signal) // It fails only when the group is already gone.
	}
}

// Output is what the process has printed so far, on both streams.
func (p *Process) Output() string {
	text, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func killAll() {
	for p := range running.Range {
		p.(*Process).Kill()
	}
}

// tail gives the end of some output, with each Java stack trace cut to its first frames.
func tail(output string) string {
	const shownFrames = 3
	var lines []string
	frames := 0
	for line := range strings.Lines(output) {
		if frames++; !strings.HasPrefix(strings.TrimLeft(line, "\t"), "at ") {
			frames = 0
		}
		if frames <= shownFrames {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines[max(0, len(lines)-shownLines):], "")
}
