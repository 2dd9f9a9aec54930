package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
)

func init() { register(newImportsCommand) }

func newImportsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "imports", GroupID: catalogueGroup, Short: "List, report on, cancel and undo imports"}
	cmd.AddCommand(newImportsListCommand(), newImportsReportCommand(),
		onOneImport("cancel", "Stop an import; what it has added stays", cancelImport),
		onOneImport("undo", "Remove an import's sightings, and the puzzles left with no sighting, plan or publication", undoImport))
	return cmd
}

func newImportsListCommand() *cobra.Command {
	var db database
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the imports, newest first",
		Long:    "List the imports, newest first: number, time, state, added, duplicates, refused, file and source.",
		Example: "  sudokudb imports list",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return db.open(cmd, func(ctx context.Context, e *engine.Engine) error { return listImports(ctx, cmd, e) })
		},
	}
	db.addFlags(cmd)
	return cmd
}

func listImports(ctx context.Context, cmd *cobra.Command, e *engine.Engine) error {
	for before := int32(0); ; {
		imports, err := e.Store().Imports(ctx, before, 500)
		if err != nil || len(imports) == 0 {
			return err
		}
		for _, i := range imports {
			state := string(i.State)
			if i.DryRun {
				state += " (dry run)"
			}
			err := printColumns(cmd, fmt.Sprint(i.Key), i.CreatedAt.UTC().Format(time.RFC3339), state,
				fmt.Sprint(i.Added), fmt.Sprint(i.Duplicates()), fmt.Sprint(i.Refused), i.Name, i.Source)
			if err != nil {
				return err
			}
			before = i.Key
		}
	}
}

func newImportsReportCommand() *cobra.Command {
	var outcome string
	cmd := onOneImport("report", "Print what became of each line of an import, as CSV",
		func(ctx context.Context, cmd *cobra.Command, e *engine.Engine, key int32) error {
			kind, err := engine.ParseLineKind(outcome)
			if err != nil {
				return usagef("--%v", err)
			}
			i, err := e.Import(ctx, key)
			if err != nil {
				return err
			}
			return e.WriteImportReport(ctx, cmd.OutOrStdout(), i, kind)
		})
	cmd.Flags().StringVar(&outcome, "outcome", "", "only these lines: added, duplicate, isomorph, refused, skipped or warning")
	return cmd
}

func onOneImport(name, short string, work func(context.Context, *cobra.Command, *engine.Engine, int32) error) *cobra.Command {
	var db database
	cmd := &cobra.Command{
		Use:     name + " NUMBER",
		Short:   short,
		Example: "  sudokudb imports " + name + " 7",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			key, err := strconv.ParseInt(args[0], 10, 32)
			if err != nil {
				return usagef("%q is not the number of an import", args[0])
			}
			return db.open(cmd, func(ctx context.Context, e *engine.Engine) error { return work(ctx, cmd, e, int32(key)) })
		},
	}
	db.addFlags(cmd)
	return cmd
}

func cancelImport(ctx context.Context, cmd *cobra.Command, e *engine.Engine, key int32) error {
	i, err := e.CancelImport(ctx, key)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "import %d is cancelled, after %d added\n", key, i.Added)
	return recordCommand(ctx, e.Store(), "cancelled import %d", key)
}

func undoImport(ctx context.Context, cmd *cobra.Command, e *engine.Engine, key int32) error {
	i, err := e.UndoImportNow(ctx, key)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "import %d is undone: %d puzzles removed\n", key, i.Removed)
	return recordCommand(ctx, e.Store(), "undid import %d", key)
}
