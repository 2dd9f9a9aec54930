//go:build linux || darwin

package localpg

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	ordersVariable = "SUDOKUDB_WATCHDOG"
	// stopPatience is how long Postgres gets to write its last checkpoint. After that it is told to quit
	// at once, which loses nothing: it replays its log on the next start.
	stopPatience = 4 * time.Second
)

// The files that the watchdog inherits.
const (
	watchdogLockFD = iota + 3
	postgresLockFD
	usersLockFD
)

// watchdogWired guards against starting a copy of a program that would not know to be the watchdog.
var watchdogWired atomic.Bool

type watchdogOrders struct {
	Dir     string
	Account account
	Program string
	Args    []string
}

// RunWatchdogIfAsked never returns in a process that Start began as its watchdog, and returns at once in
// any other. Call it first in main, and in TestMain.
func RunWatchdogIfAsked() {
	watchdogWired.Store(true)
	text := os.Getenv(ordersVariable)
	if text == "" {
		return
	}
	var orders watchdogOrders
	err := json.Unmarshal([]byte(text), &orders)
	if err == nil {
		err = orders.run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "watchdog:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// spawnWatchdog returns a channel that is closed when the watchdog exits.
func spawnWatchdog(orders watchdogOrders, log, watchdogHold, postgresHold *os.File) (<-chan struct{}, error) {
	text, err := json.Marshal(orders)
	if err != nil {
		return nil, err
	}
	self, err := ownProgram()
	if err != nil {
		return nil, err
	}
	users, err := openLock(folder{orders.Dir}.path(usersLock))
	if err != nil {
		return nil, err
	}
	defer users.Close()
	cmd := &exec.Cmd{
		Path:       self,
		Args:       []string{"sudokudb-watchdog", orders.Dir},
		Env:        append(os.Environ(), ordersVariable+"="+string(text)),
		Dir:        "/",
		Stdout:     log,
		Stderr:     log,
		ExtraFiles: []*os.File{watchdogHold, postgresHold, users},
		// Its own session, so that Ctrl-C for one user does not stop Postgres for the others.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the watchdog: %w", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	return exited, nil
}

// run runs Postgres until it exits or has no users. Exiting then frees the locks.
func (o watchdogOrders) run() error {
	// The signal for a parent's death follows the thread that forked, not the process.
	runtime.LockOSThread()
	// A service manager signals every process at once, but users still need Postgres while they drain.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	for _, fd := range []int{watchdogLockFD, postgresLockFD, usersLockFD} {
		syscall.CloseOnExec(fd)
	}
	folder := folder{o.Dir}
	home, err := os.Open(folder.home())
	if err != nil {
		return err
	}
	if dir := folder.socketDir(); dir != folder.home() {
		defer os.Remove(dir)
	}

	postgres := o.Account.command(context.Background(), o.Program, o.Args...)
	postgres.Stdout, postgres.Stderr = os.Stderr, os.Stderr
	postgres.ExtraFiles = []*os.File{home, os.NewFile(postgresLockFD, postgresLock)}
	stopWithParent(postgres.SysProcAttr)
	if err := postgres.Start(); err != nil {
		return err
	}
	exited, unused := make(chan error, 1), make(chan error, 1)
	users := os.NewFile(usersLockFD, usersLock)
	defer runtime.KeepAlive(users) // its finalizer would free the lock
	go func() { exited <- postgres.Wait() }()
	go func() { unused <- flock(users, syscall.LOCK_EX) }()
	select {
	case err := <-exited:
		return err
	case <-unused:
	}
	_ = postgres.Process.Signal(syscall.SIGINT)
	time.AfterFunc(stopPatience, func() { _ = postgres.Process.Signal(syscall.SIGQUIT) })
	return <-exited
}
