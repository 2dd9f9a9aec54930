package faulttest

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const smallDiskVariable = "SUDOKUDB_TEST_SMALL_DISK"

// rerunWithOwnMounts runs the test again in a process whose mounts nobody else sees, and which end with it.
func rerunWithOwnMounts(t *testing.T) {
	cmd := exec.Command("/proc/self/exe", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), smallDiskVariable+"="+t.TempDir(), binaryVariable+"="+binary(t))
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}},
			AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN},
		}
	}
	output, err := cmd.CombinedOutput()
	forbidden := err != nil && (cmd.Process == nil || strings.Contains(string(output), "cannot mount"))
	if forbidden && os.Getenv("SUDOKUDB_REQUIRE_MOUNTS") == "" {
		t.Skipf("this system does not let a test mount a small disk of its own: %v %s", err, output)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func fillDisk(t *testing.T, path string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	disk := os.Getenv(smallDiskVariable)
	if disk == "" {
		rerunWithOwnMounts(t)
		return
	}
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=128m"); err != nil {
		t.Fatal("cannot mount:", err)
	}
	dir, ballast := filepath.Join(disk, "data"), filepath.Join(disk, "ballast")
	c := idlePrivateCatalogue(t, dir)
	first, puzzles := c.puzzles("100", "6")
	second, more := c.puzzles("2000", "7")
	token, server := c.token(), c.serve("--no-jobs")
	c.run("import", "--no-grade", first)

	fillDisk(t, ballast)
	c.refuse("disk is full", "import", "--no-grade", second)
	if got := server.send(token, second); got.status != http.StatusInsufficientStorage || !strings.Contains(got.body, "disk is full") {
		t.Errorf("an upload to a full disk: status %d: %s", got.status, got.body)
	}
	server.await(`Postgres's disk is full: free some space`)
	if got := server.stats(); got.Total != len(puzzles) {
		t.Errorf("reading from a full disk: %+v", got)
	}
	c.refuse("No space left", "backup", filepath.Join(disk, "backup.dump"))
	if left, _ := filepath.Glob(filepath.Join(disk, "backup*")); len(left) > 0 {
		t.Errorf("a failed backup left %v", left)
	}

	// A crash on top of that: there is no room to recover in, or to log why.
	signalPostgres(t, dir, syscall.SIGQUIT)
	server.kill()
	waitStopped(t, dir)
	fillDisk(t, ballast)
	c.refuse("is full", "migrate")

	if err := os.Remove(ballast); err != nil {
		t.Fatal(err)
	}
	c.wantExactly(puzzles)
	c.run("import", "--no-grade", second)
	c.wantExactly(slices.Concat(puzzles, more))
}
