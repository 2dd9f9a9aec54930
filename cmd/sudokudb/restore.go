package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/dump"
)

func init() { register(newRestoreCommand) }

func newRestoreCommand() *cobra.Command {
	var db database
	var replace bool
	cmd := &cobra.Command{
		Use:     "restore FILE",
		GroupID: catalogueGroup,
		Short:   "Load a backup into an empty database",
		Long: `Load a backup from FILE, or from standard input for "-", and bring its schema up to date. Stop every
server and worker first. A database that holds any data is refused, unless you add --replace.
If the backup turns out to be damaged, the database stays as it was.

Restore only a backup that you trust: it is SQL, and runs with the database user's rights.`,
		Example: "  sudokudb restore sudokudb-2027-01-31.dump",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, backup := "standard input", cmd.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				name, backup = args[0], file
			}
			return db.connect(cmd, func(ctx context.Context, url string) error {
				if err := dump.Restore(ctx, url, backup, replace); errors.Is(err, dump.ErrNotEmpty) {
					return fmt.Errorf("%w. To destroy all that it holds, add --replace", err)
				} else if err != nil {
					return err
				}
				s, err := store.Open(ctx, store.Config{URL: url, Logger: db.logger})
				if err != nil {
					return err
				}
				defer s.Close()
				return reportChange(ctx, cmd, s, "restored a backup from "+name)
			})
		},
	}
	db.addFlags(cmd)
	cmd.Flags().BoolVar(&replace, "replace", false, "destroy all that the database holds, and put the backup in its place")
	return cmd
}
