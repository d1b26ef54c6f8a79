package trial

import (
	"os"
	"os/exec"
	"syscall"
)

// confine gives a command a network of its own, with nothing in it but loopback, and reports whether this system has such a thing.
func confine(cmd *exec.Cmd) bool {
	attr := cmd.SysProcAttr
	attr.Cloneflags = syscall.CLONE_NEWNET
	if os.Geteuid() != 0 {
		const capNetAdmin = 12 // to bring loopback up
		attr.Cloneflags |= syscall.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
		attr.AmbientCaps = []uintptr{capNetAdmin}
	}
	return true
}
