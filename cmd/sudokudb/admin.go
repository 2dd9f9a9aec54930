package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/handlers/auth"
	"github.com/sudokudb/sudokudb/store"
)

func init() { register(newAdminCommand) }

func newAdminCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "admin",
		GroupID: catalogueGroup,
		Short:   "Manage accounts and API tokens, and read the log of changes",
		Example: "  sudokudb admin account create ada\n  sudokudb admin token create nightly",
	}
	cmd.AddCommand(newAccountCommand(), newTokenCommand(), newAdminLogCommand())
	return cmd
}

// adminWork is a command of admin, given the database.
type adminWork func(ctx context.Context, cmd *cobra.Command, s *store.Store, args []string) error

func withStore(cmd *cobra.Command, work adminWork) *cobra.Command {
	var db database
	db.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := db.open(cmd, func(ctx context.Context, e *engine.Engine) error { return work(ctx, cmd, e.Store(), args) })
		if errors.As(err, new(auth.InputError)) {
			return usageError{err}
		}
		return err
	}
	return cmd
}

func newAdminLogCommand() *cobra.Command {
	var count int
	cmd := withStore(&cobra.Command{
		Use:     "log",
		Short:   "Print who changed what, newest first",
		Long:    "Print the latest changes, newest first, with tabs between: time, who, outcome, what, details.",
		Example: "  sudokudb admin log -n 20",
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, cmd *cobra.Command, s *store.Store, _ []string) error {
		const most = 100_000
		if count < 1 || count > most {
			return usagef("-n must be from 1 to %d", most)
		}
		changes, err := s.Changes(ctx, 0, count)
		for _, c := range changes {
			err = errors.Join(err, printColumns(cmd, instant(&c.At), fmt.Sprint(c.Actor), string(c.Outcome), c.Action, c.Detail))
		}
		return err
	})
	cmd.Flags().IntVarP(&count, "count", "n", 100, "how many changes to print")
	return cmd
}

// commandActor is the user of this machine who ran the command.
func commandActor() store.Actor {
	name := fmt.Sprint("user ", os.Getuid())
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	if sudoer := os.Getenv("SUDO_USER"); sudoer != "" {
		name = sudoer + " as " + name
	}
	return store.Actor{Via: store.ViaCommand, Name: name}
}

// recordCommand adds a change that a command has made to the admin log, even if it was then interrupted.
func recordCommand(ctx context.Context, s *store.Store, format string, args ...any) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	_, err := s.RecordChange(ctx, store.Change{Actor: commandActor(), Action: fmt.Sprintf(format, args...), Outcome: store.ChangeDone})
	return err
}

func printColumns(cmd *cobra.Command, columns ...string) error {
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(columns, "\t"))
	return err
}

func instant(t *time.Time) string {
	if t == nil {
		return "never"
	}
	return t.UTC().Format(time.RFC3339)
}
