//go:build linux || darwin

package localpg

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const userVariable = "LOCALPG_TEST_USER_OF"

func TestMain(m *testing.M) {
	RunWatchdogIfAsked()
	if dir := os.Getenv(userVariable); dir != "" {
		server, err := Start(context.Background(), Options{Dir: dir})
		if err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Println(server.URL())
		_, _ = io.Copy(io.Discard, os.Stdin)
		server.Close()
		return
	}
	os.Exit(m.Run())
}

// newDir is below a folder that is closed to others, so under root it tests that case too.
func newDir(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	waitStoppedAtEnd(t, dir)
	return dir
}

func waitStoppedAtEnd(t *testing.T, dir string) {
	t.Cleanup(func() { waitStopped(t, dir) })
}

func waitStopped(t *testing.T, dir string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if err := WaitStopped(ctx, dir); err != nil {
		t.Fatalf("still running: %v", err)
	}
}

func mustStart(t *testing.T, options Options) *Server {
	t.Helper()
	options.Disposable = true
	server, err := Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return server
}

// startUser runs another process that holds the server until it is killed, and returns it with the URL.
func startUser(t *testing.T, program, dir string, as *syscall.Credential) (*exec.Cmd, string) {
	t.Helper()
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), userVariable+"="+dir)
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: as}
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		input.Close()
		_ = cmd.Wait()
	})
	line, _ := bufio.NewReader(output).ReadString('\n')
	if !strings.HasPrefix(line, "postgres://") {
		t.Fatalf("the other process says: %s", line)
	}
	return cmd, strings.TrimSpace(line)
}

func ownPath(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// query returns the first value of the last statement's first row, if there is one.
func query(url, sql string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil || len(results[len(results)-1].Rows) == 0 {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func wantAnswer(t *testing.T, url, sql, want string) {
	t.Helper()
	if got, err := query(url, sql); err != nil || got != want {
		t.Fatalf("%s: got %q, %v; want %q", sql, got, err, want)
	}
}

func postmasterPID(t *testing.T, dir string) int {
	t.Helper()
	pid := readPID(filepath.Join(folder{dir}.data(), "postmaster.pid"))
	if pid <= 1 {
		t.Fatal("Postgres is not running")
	}
	return pid
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error does not say %q: %v", phrase, err)
		}
	}
}
