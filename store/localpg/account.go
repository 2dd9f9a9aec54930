//go:build linux || darwin

package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// account is who Postgres runs as. It refuses to run as root.
type account struct{ UID, GID uint32 }

// accountFor picks the current user or, under root, the owner of the existing data, else postgres, else nobody.
func accountFor(f folder) (account, error) {
	if os.Geteuid() != 0 {
		return account{uint32(os.Geteuid()), uint32(os.Getegid())}, nil
	}
	if info, err := os.Stat(f.home()); err == nil && ownerOf(info).UID != 0 {
		return ownerOf(info), nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		// Signed, because macOS's nobody is -2.
		uid, uidErr := strconv.ParseInt(found.Uid, 10, 64)
		gid, gidErr := strconv.ParseInt(found.Gid, 10, 64)
		if uidErr == nil && gidErr == nil && uid != 0 {
			return account{uint32(uid), uint32(gid)}, nil
		}
	}
	return account{}, errors.New("it cannot run as root, and there is no user named postgres or nobody: " +
		"add one, run sudokudb as an ordinary user, or set DATABASE_URL")
}

func ownerOf(info fs.FileInfo) account {
	stat := info.Sys().(*syscall.Stat_t)
	return account{stat.Uid, stat.Gid}
}

func (a account) isCurrent() bool { return a.UID == uint32(os.Geteuid()) }

// command prepares a Postgres program to run as the account. The user's PG settings describe some other
// server and the others may hold secrets, so it inherits almost none.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C"}
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		if slices.Contains([]string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"}, name) {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	if !a.isCurrent() {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: a.UID, Gid: a.GID}
	}
	return cmd
}

// claimDir makes a folder that only the account can enter, or checks that it is one.
func (a account) claimDir(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	opened, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	if owner := ownerOf(info).UID; owner != a.UID {
		if owner != uint32(os.Geteuid()) {
			return fmt.Errorf("%s belongs to user %d, not to user %d, who runs Postgres", dir, owner, a.UID)
		}
		if err := opened.Chown(int(a.UID), int(a.GID)); err != nil {
			return err
		}
	}
	return opened.Chmod(0o700)
}

// canEnter asks the kernel, which knows of access lists too, by starting a program in the folder.
func (a account) canEnter(ctx context.Context, dir, program string) bool {
	if a.isCurrent() {
		return true
	}
	cmd := a.command(ctx, program, "--version")
	cmd.Dir = dir
	return cmd.Run() == nil
}
