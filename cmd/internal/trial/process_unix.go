//go:build unix

package trial

import (
	"os/exec"
	"syscall"
)

func lead(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killFamily(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGKILL) // it fails only if they have all ended
}
