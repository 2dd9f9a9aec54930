//go:build linux || darwin

package localpg

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestLifeCycle(t *testing.T) {
	t.Parallel()
	dir := newDir(t, "d")
	parentBefore, _ := os.Stat(filepath.Dir(dir))

	servers := make([]*Server, 6)
	var racing sync.WaitGroup
	for i := range servers {
		racing.Go(func() {
			var err error
			if servers[i], err = Start(t.Context(), Options{Dir: dir}); err != nil {
				t.Errorf("racing first start: %v", err)
				return
			}
			t.Cleanup(func() { servers[i].Close() })
		})
	}
	if racing.Wait(); t.Failed() {
		return
	}
	url := servers[0].URL()
	wantAnswer(t, url, "CREATE TABLE kept AS SELECT 'été' AS word; SELECT length(word) FROM kept", "3")
	wantAnswer(t, url, "SHOW listen_addresses", "")
	wantAnswer(t, url, "SHOW fsync", "on")
	wantAnswer(t, url, "SHOW jit", "off")
	wantAnswer(t, url, "ALTER SYSTEM SET work_mem = '7MB'", "")
	if info, err := os.Stat(servers[0].folder.socketDir()); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder is not private: %v, %v", info, err)
	}
	if parent, _ := os.Stat(filepath.Dir(dir)); parent.Mode() != parentBefore.Mode() {
		t.Errorf("the parent's mode changed to %v", parent.Mode())
	}

	pid := postmasterPID(t, dir)
	for _, server := range servers[1:] {
		server.Close()
	}
	wantAnswer(t, url, "SELECT word FROM pg_sleep(0.2), kept", "été")
	if postmasterPID(t, dir) != pid {
		t.Error("Postgres was restarted while it had a user")
	}

	// Each of these arrives as the one before leaves: Postgres is stopping, or about to.
	servers[0].Close()
	for range 5 {
		server := mustStart(t, Options{Dir: dir})
		wantAnswer(t, server.URL(), "SELECT word FROM kept", "été")
		server.Close()
	}
	waitStopped(t, dir)
	if _, err := query(url, "SELECT"); err == nil {
		t.Error("Postgres answers with no user left")
	}
	wantAnswer(t, mustStart(t, Options{Dir: dir}).URL(), "SHOW work_mem", "7MB")
}

func TestKills(t *testing.T) {
	t.Parallel()
	dir := newDir(t, strings.Repeat("a long, odd/name é ", 8))
	user, url := startUser(t, ownPath(t), dir, nil)
	wantAnswer(t, url, "CREATE TABLE kept AS SELECT 7 AS n", "")
	watchdogPID := func() int {
		output, err := exec.Command("ps", "-o", "ppid=", "-p", fmt.Sprint(postmasterPID(t, dir))).Output()
		var pid int
		if _, _ = fmt.Sscan(string(output), &pid); err != nil || pid <= 1 {
			t.Fatalf("no watchdog: %q, %v", output, err)
		}
		return pid
	}

	for _, fault := range []struct {
		name   string
		victim func() int
		signal syscall.Signal
	}{
		{"Postgres is killed", func() int { return postmasterPID(t, dir) }, syscall.SIGKILL},
		{"Postgres is shut down", func() int { return postmasterPID(t, dir) }, syscall.SIGINT},
		{"the watchdog is killed", watchdogPID, syscall.SIGKILL},
	} {
		started, _ := query(url, "SELECT pg_postmaster_start_time()")
		if err := syscall.Kill(fault.victim(), fault.signal); err != nil {
			t.Fatal(err)
		}
		eventually(t, "a restart after "+fault.name, func() bool {
			now, err := query(url, "SELECT pg_postmaster_start_time()")
			return err == nil && now != started
		})
		wantAnswer(t, url, "SELECT n FROM kept", "7")
	}

	_ = user.Process.Kill()
	waitStopped(t, dir)
	resolved, _ := filepath.EvalSymlinks(dir)
	if _, err := os.Stat(folder{resolved}.socketDir()); err == nil {
		t.Error("the socket's folder was left behind")
	}

	user, _ = startUser(t, ownPath(t), dir, nil)
	watchdog := watchdogPID()
	_ = user.Process.Signal(syscall.SIGSTOP) // so that neither sees the other go
	_ = syscall.Kill(watchdog, syscall.SIGKILL)
	_ = user.Process.Kill()
	if runtime.GOOS == "linux" {
		waitStopped(t, dir)
		// As after a reboot: the recorded id is now that of an unrelated process of the same user.
		pidFile := filepath.Join(folder{dir}.data(), "postmaster.pid")
		owner, _ := accountFor(folder{dir})
		unrelated := owner.command(t.Context(), "sleep", "600")
		if err := unrelated.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = unrelated.Wait() })
		if err := os.WriteFile(pidFile, fmt.Appendln(nil, unrelated.Process.Pid), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	wantAnswer(t, mustStart(t, Options{Dir: dir}).URL(), "SELECT n FROM kept", "7")
}

func TestOrdinaryUser(t *testing.T) {
	t.Parallel()
	// Only a folder in the open can be shared with another user.
	dir, err := os.MkdirTemp("/tmp", "localpg")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	data := filepath.Join(dir, "data")
	waitStoppedAtEnd(t, data)

	program, uid := ownPath(t), os.Geteuid()
	var as *syscall.Credential
	if uid == 0 {
		owner, err := accountFor(folder{data})
		if err != nil {
			t.Fatal(err)
		}
		uid = int(owner.UID)
		as = &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}
		image, _ := os.ReadFile(program)
		program = filepath.Join(dir, "user")
		syscall.ForkLock.RLock() // a child forked meanwhile would hold the file open, and so busy
		err = os.WriteFile(program, image, 0o755)
		syscall.ForkLock.RUnlock()
		if err != nil || os.Chown(dir, uid, uid) != nil {
			t.Fatal("cannot set up the user's folder", err)
		}
	}
	_, url := startUser(t, program, data, as)
	wantAnswer(t, url, "CREATE TABLE kept AS SELECT 7 AS n", "")
	wantAnswer(t, mustStart(t, Options{Dir: data}).URL(), "SELECT n FROM kept", "7")
	if info, err := os.Stat(folder{data}.data()); err != nil || int(ownerOf(info).UID) != uid {
		t.Errorf("the data does not belong to user %d: %v", uid, err)
	}
}

func TestOtherVersionIsLeftUntouched(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"9.6", "14", "99"} {
		dir := newDir(t, "d")
		f := folder{dir}
		owner, _ := accountFor(f)
		if err := os.MkdirAll(f.data(), 0o700); err != nil {
			t.Fatal(err)
		}
		_ = os.WriteFile(filepath.Join(f.data(), "PG_VERSION"), []byte(version+"\n"), 0o600)
		_ = os.Chown(f.data(), int(owner.UID), int(owner.GID))
		before := listing(f.home())

		_, err := Start(t.Context(), Options{Dir: dir, BinDir: installedBin(t), Mirror: "off"})
		major, _, _ := strings.Cut(version, ".")
		wantError(t, err, "written by PostgreSQL "+major, "left untouched", "postgresql-"+major, "sudokudb backup")
		if after := listing(f.home()); !slices.Equal(before, after) {
			t.Errorf("the data changed from %v to %v", before, after)
		}
	}
}

func listing(dir string) (entries []string) {
	_ = filepath.Walk(dir, func(path string, info fs.FileInfo, _ error) error {
		entries = append(entries, fmt.Sprint(path, info.Size(), info.Mode(), info.ModTime(), ownerOf(info)))
		return nil
	})
	return entries
}

func TestUnusableFolders(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := filepath.Join(dir, "PG_VERSION")
	_ = os.WriteFile(file, []byte("15\n"), 0o600)
	_, err := Start(t.Context(), Options{Dir: dir})
	wantError(t, err, "another Postgres server's", "DATABASE_URL")
	_, err = Start(t.Context(), Options{Dir: filepath.Join(file, "below")})
	wantError(t, err, "not a directory", "SUDOKUDB_DATA_DIR")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("files were added: %v", entries)
	}
}

func TestTuningFollowsMemory(t *testing.T) {
	for memory, want := range map[uint64]string{0: "128MB", 512 << 20: "128MB", 6 << 30: "1024MB", 1 << 40: "4096MB"} {
		if settings := tuning(memory, false, ""); !slices.Contains(settings, "shared_buffers="+want) {
			t.Errorf("%d bytes: %v", memory, settings)
		}
	}
}
