package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/store/dump"
)

func init() { register(newBackupCommand) }

func newBackupCommand() *cobra.Command {
	var db database
	var replace bool
	cmd := &cobra.Command{
		Use:     "backup FILE",
		GroupID: catalogueGroup,
		Short:   "Write the whole database to a file",
		Long: `Write the whole database to FILE, or to standard output for "-", as pg_dump's custom format.
Servers may keep running. The file appears only once it is whole, and only you can read it: it holds
password hashes and the dailies to come. The schema is left as it is, so this is safe before an upgrade.`,
		Example: "  sudokudb backup sudokudb-$(date +%F).dump",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := args[0]
			if path == "-" && isTerminal(cmd.OutOrStdout()) {
				return usagef("a backup is not text: send standard output to a file")
			}
			if info, err := os.Stat(path); path != "-" && err == nil {
				if !info.Mode().IsRegular() {
					return usagef("%s is not a plain file: name one, or use - for standard output", path)
				}
				if info.Size() > 0 && !replace {
					return fmt.Errorf("%s exists already: choose another name, or add --replace", path)
				}
			}
			return db.connect(cmd, func(ctx context.Context, url string) error {
				if path == "-" {
					return dump.Write(ctx, url, cmd.OutOrStdout())
				}
				return writeWhole(path, func(file io.Writer) error { return dump.Write(ctx, url, file) })
			})
		},
	}
	db.addFlags(cmd)
	cmd.Flags().BoolVar(&replace, "replace", false, "write over FILE, once the new backup is whole")
	return cmd
}

// writeWhole gives a file its name only when all of it is on the disk.
func writeWhole(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".unfinished-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // not every system can
		dir.Close()
	}
	return nil
}
