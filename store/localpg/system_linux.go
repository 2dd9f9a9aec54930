package localpg

import (
	"os"
	"strconv"
	"strings"
	"syscall"
)

// ownProgram stays valid when the file has been replaced or removed, as by an upgrade or by go run.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// stopWithParent leaves no orphan even if the watchdog and all users are killed together.
func stopWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }

// usableMemory is the machine's memory in bytes, or the container's limit if that is lower.
func usableMemory() uint64 {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return 0
	}
	memory := uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // narrower on 32-bit systems
	for _, file := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(file)
		if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			memory = min(memory, limit)
		}
	}
	return memory
}
