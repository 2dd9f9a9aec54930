package calendar

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// The release tests run again in a root directory that holds nothing but the test program.
func TestReleaseWithoutATimeZoneDatabase(t *testing.T) {
	root := t.TempDir()
	program, err := os.ReadFile("/proc/self/exe")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(root, "test"), program, 0o755); err != nil {
		t.Fatal(err)
	}
	child := exec.Command("/test", "-test.v", "-test.run=^TestRelease$")
	child.Dir, child.Env = "/", []string{}
	child.SysProcAttr = &syscall.SysProcAttr{Chroot: root}
	output, err := child.CombinedOutput()
	if errors.Is(err, syscall.EPERM) || errors.Is(err, syscall.ENOENT) {
		t.Skipf("needs the right to change root, and a static test program: %v", err)
	}
	if err != nil || !strings.Contains(string(output), "--- PASS: TestRelease ") {
		t.Fatalf("%v\n%s", err, output)
	}
}
