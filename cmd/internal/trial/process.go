package trial

import (
	"context"
	"os/exec"
	"time"
)

// family makes a command whose end, if ctx brings it about, is also that of all that it has started.
func family(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	lead(cmd)
	cmd.Cancel = func() error {
		killFamily(cmd.Process.Pid)
		return nil
	}
	cmd.WaitDelay = 2 * time.Second
	return cmd
}
