//go:build linux || darwin

package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// takeOver clears away what a watchdog that died left behind, and returns postgres.lock.
func (f folder) takeOver(ctx context.Context) (*os.File, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	pidFile := filepath.Join(f.data(), "postmaster.pid")
	// Only an answer on the socket shows that the pid file is current.
	for f.socketAnswers() {
		if pid := readPID(pidFile); pid > 1 {
			_ = syscall.Kill(pid, syscall.SIGINT)
		}
		if err := sleep(ctx, 5*pollInterval); err != nil {
			return nil, fmt.Errorf("the server on %s does not stop: %w", f.socket(), err)
		}
	}
	hold, err := waitLock(ctx, f.path(postgresLock), syscall.LOCK_EX)
	if err != nil {
		return nil, fmt.Errorf("an earlier Postgres has not stopped: %w", err)
	}
	// Postgres believes any live process with the recorded id to be a server, though after a reboot the
	// id may be anyone's, and in a container without an init it may be a zombie's for ever.
	for _, file := range []string{pidFile, f.socket() + ".lock"} {
		if pid := readPID(file); pid > 0 && f.isSurelyNotServer(pid) {
			_ = os.Remove(file)
		}
	}
	return hold, nil
}

func (f folder) socketAnswers() bool {
	conn, err := net.DialTimeout("unix", f.socket(), time.Second)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// isSurelyNotServer reports a process that exists but does not work in the cluster's folder, as every server does.
func (f folder) isSurelyNotServer(pid int) bool {
	if runtime.GOOS != "linux" || syscall.Kill(pid, 0) != nil {
		return false
	}
	workDir, err := os.Stat(fmt.Sprintf("/proc/%d/cwd", pid))
	if err != nil {
		_, listErr := os.Stat(fmt.Sprintf("/proc/%d", pid))
		return listErr == nil && errors.Is(err, fs.ErrNotExist) // a zombie
	}
	data, err := os.Stat(f.data())
	return err == nil && !os.SameFile(workDir, data)
}

// readPID returns the process id on a file's first line, or 0.
func readPID(file string) int {
	text, _ := os.ReadFile(file)
	first, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(first)
	return pid
}
