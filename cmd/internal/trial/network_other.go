//go:build !linux

package trial

import "os/exec"

// confine reports that this system cannot give a command a network of its own.
func confine(*exec.Cmd) bool { return false }
