package localpg

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func ownProgram() (string, error) { return os.Executable() }

// stopWithParent can do nothing here: a Postgres whose watchdog was killed is stopped by the next user.
func stopWithParent(*syscall.SysProcAttr) {}

// usableMemory is the machine's memory in bytes.
func usableMemory() uint64 {
	memory, _ := unix.SysctlUint64("hw.memsize")
	return memory
}
