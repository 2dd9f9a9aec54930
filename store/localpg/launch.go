//go:build linux || darwin

package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// cluster is a data folder made ready to run.
type cluster struct {
	folder  folder
	account account
	bin     string
	// home is the folder's home by a path that the account can follow.
	home string
}

// homeByDescriptor names home in a process that has it open as its first extra file. It lets an account
// reach its own folder below one that is closed to it, such as root's home, with no permission loosened.
const homeByDescriptor = "/proc/self/fd/3"

// launch starts Postgres under a watchdog, to which it hands the lock, and waits until it answers.
func (s *Server) launch(ctx context.Context, watchdogHold *os.File) error {
	defer watchdogHold.Close()
	c, err := s.findCluster(ctx)
	if err != nil {
		return err
	}
	postgresHold, err := s.folder.takeOver(ctx)
	if err != nil {
		return err
	}
	defer postgresHold.Close()
	if _, err := os.Lstat(s.folder.data()); err != nil {
		s.options.Logger.Info("creating the private Postgres", "dir", s.folder.dir, "programs", c.bin)
		if err := c.create(ctx, s.options.Disposable); err != nil {
			return err
		}
	}
	log, err := openLog(s.folder.path(logName))
	if err != nil {
		return err
	}
	defer log.Close()
	exited, err := spawnWatchdog(c.orders(s.options.Disposable), log.File, watchdogHold, postgresHold)
	if err != nil {
		return err
	}
	for began := time.Now(); ; {
		if wait, err := s.ping(ctx); !wait {
			return err
		}
		select {
		case <-exited:
			return fmt.Errorf("it stopped while starting; %s says:\n%s", log.Name(), log.news())
		default:
		}
		// Each refusal is a line in the log, and recovery can take minutes.
		if err := sleep(ctx, min(pollInterval+time.Since(began)/20, time.Second)); err != nil {
			return err
		}
	}
}

func (s *Server) findCluster(ctx context.Context) (cluster, error) {
	c := cluster{folder: s.folder, home: s.folder.home()}
	major, err := s.folder.major()
	if err != nil {
		return c, err
	}
	if c.account, err = accountFor(s.folder); err != nil {
		return c, err
	}
	if info, err := os.Stat(s.folder.data()); err == nil && ownerOf(info).UID != c.account.UID {
		return c, fmt.Errorf("%s belongs to user %d, but Postgres runs as user %d: mend that with chown -R %d:%d %q",
			s.folder.data(), ownerOf(info).UID, c.account.UID, c.account.UID, c.account.GID, s.folder.home())
	}
	search := programSearch{options: s.options, program: "postgres", oldest: major, newest: major, command: c.account.command}
	if major == 0 {
		search.oldest, search.newest = oldestMajor, anyMajor
	}
	if c.bin, err = search.run(ctx); err != nil {
		return c, s.adviseOnPrograms(major, err)
	}
	if err := errors.Join(c.account.claimDir(c.home), c.account.claimDir(s.folder.socketDir())); err != nil {
		return c, err
	}
	if !c.account.canEnter(ctx, c.home, c.program("postgres")) {
		if runtime.GOOS != "linux" {
			return c, fmt.Errorf("it runs as user %d, who cannot reach %s: set SUDOKUDB_DATA_DIR to a folder "+
				"that is not below a private one, or run sudokudb as an ordinary user", c.account.UID, c.home)
		}
		c.home = homeByDescriptor
	}
	return c, nil
}

func (s *Server) adviseOnPrograms(major int, cause error) error {
	if major == 0 {
		return fmt.Errorf("%w.\nInstall PostgreSQL %d or later (apt install postgresql, dnf install postgresql-server "+
			"or brew install postgresql@%d), or set DATABASE_URL to a running one", cause, oldestMajor, downloadedMajor)
	}
	return fmt.Errorf("the data in %[1]s was written by PostgreSQL %[2]d, and was left untouched: %[3]w.\n"+
		"Install PostgreSQL %[2]d (apt install postgresql-%[2]d or brew install postgresql@%[2]d), or set SUDOKUDB_POSTGRES_BIN "+
		"to its bin folder. To upgrade, then run `sudokudb backup FILE`, move %[1]s aside, and run `sudokudb restore FILE`",
		s.folder.dir, major, cause)
}

func (c cluster) program(name string) string { return filepath.Join(c.bin, name) }

// create builds the cluster under another name first, so that an interrupted attempt is never taken for one.
func (c cluster) create(ctx context.Context, disposable bool) error {
	const prefix = "unfinished-"
	entries, err := os.ReadDir(c.folder.home())
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.RemoveAll(filepath.Join(c.folder.home(), entry.Name()))
		}
	}
	name := fmt.Sprint(prefix, os.Getpid())
	defer os.RemoveAll(filepath.Join(c.folder.home(), name))

	data := filepath.Join(c.home, name)
	err = c.run(ctx, "", "initdb", "--pgdata", data, "--username", role, "--encoding=UTF8", "--locale=C",
		"--auth-local=trust", "--auth-host=reject", "--data-checksums", "--no-sync")
	if err == nil {
		err = c.run(ctx, "CREATE DATABASE "+role, "postgres", "--single", "-F", "-D", data, "-c", "exit_on_error=on", "postgres")
	}
	if err == nil && !disposable {
		err = c.run(ctx, "", "initdb", "--pgdata", data, "--sync-only")
	}
	if err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(c.folder.home(), name), c.folder.data()); err != nil {
		return err
	}
	home, err := os.Open(c.folder.home())
	if err != nil {
		return err
	}
	defer home.Close()
	return home.Sync()
}

func (c cluster) run(ctx context.Context, input, program string, args ...string) error {
	home, err := os.Open(c.folder.home())
	if err != nil {
		return err
	}
	defer home.Close()
	cmd := c.account.command(ctx, c.program(program), args...)
	cmd.ExtraFiles = []*os.File{home}
	cmd.Stdin = strings.NewReader(input)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	var complaint strings.Builder
	cmd.Stderr = &complaint
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd.Path, errors.Join(ctx.Err(), err), strings.TrimSpace(complaint.String()))
	}
	return nil
}

func (c cluster) orders(disposable bool) watchdogOrders {
	sockets := c.folder.socketDir()
	if sockets == c.folder.home() {
		sockets = c.home
	}
	args := []string{"-D", filepath.Join(c.home, "data"), "-k", sockets, "-p", port, "-c", "listen_addresses="}
	overrides, _ := os.ReadFile(filepath.Join(c.folder.data(), "postgresql.auto.conf"))
	for _, setting := range tuning(usableMemory(), disposable, string(overrides)) {
		args = append(args, "-c", setting)
	}
	return watchdogOrders{Dir: c.folder.dir, Account: c.account, Program: c.program("postgres"), Args: args}
}
