package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
)

func newHistoryCommand() *cobra.Command {
	var file engine.HistoryFile
	var order string
	var dryRun, asJSON bool
	cmd := inSeries(&cobra.Command{
		Use:   "history FILE",
		Short: "Record what was printed before, so that it never runs again",
		Long: `Import a spreadsheet or CSV file with a date and a puzzle in each row; "-" is standard input.
Repeats within the history are reported and kept. A planned date whose puzzle is in the history is
reopened. Rows with a date still to come are pinned to it. It cannot be undone: try --dry-run first.`,
		Example: "  sudokudb daily history printed.xlsx --dry-run\n  sudokudb daily history printed.csv --dates dmy",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, call dailyCall, slug string) (err error) {
		if file.Order, err = calendar.ParseOrder(order); err != nil {
			return usagef("--dates: %v", err)
		}
		if file.Name, file.Content, err = readHistory(call); err != nil {
			return err
		}
		report, err := call.ImportHistory(ctx, slug, file, dryRun)
		if err != nil {
			return historyFailure(err)
		}
		if dryRun {
			call.tell("this is a dry run: nothing is saved")
		} else {
			err = call.done(ctx, nil, "imported %d dates of history into %s", report.Recorded+report.Pinned, slug)
		}
		if err := errors.Join(err, printHistory(call, report, asJSON)); err != nil || report.Refused == 0 {
			return err
		}
		return errSomeRefused
	})
	cmd.Flags().StringVar(&order, "dates", "", "how to read a date such as 03/04/2025: dmy, mdy or ymd")
	cmd.Flags().StringVar(&file.DateColumn, "date-column", "", "the heading of the column of dates, if there are several")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only report")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as one JSON object")
	return cmd
}

// readHistory reads one byte over the limit, for the engine to refuse.
func readHistory(call dailyCall) (name string, content []byte, err error) {
	name, in := "standard input", call.cmd.InOrStdin()
	if path := call.args[0]; path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", nil, err
		}
		defer file.Close()
		name, in = filepath.Base(path), file
	}
	content, err = io.ReadAll(io.LimitReader(in, engine.MaxHistoryBytes+1))
	return name, content, err
}

// historyFailure names the flag that answers a question, and keeps a bad file from passing for a wrong call.
func historyFailure(err error) error {
	if invalid, ok := errors.AsType[*engine.InvalidError](err); ok {
		return errors.New(invalid.Reason)
	}
	switch {
	case errors.As(err, new(*calendar.AmbiguousError)):
		return usagef("%v: say which, as in --dates dmy", err)
	case errors.As(err, new(*engine.DateColumnError)):
		return usagef("%v: choose one with --date-column", err)
	}
	return err
}

func printHistory(call dailyCall, r engine.HistoryReport, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(call.cmd.OutOrStdout()).Encode(r)
	}
	for _, remark := range r.Remarks {
		call.tell("%s: %s: %s", remark.Place, remark.Kind, remark.Text)
	}
	summary := fmt.Sprintf("%d recorded, %d pinned, %d known, %d refused; %d repeated, %d reopened",
		r.Recorded, r.Pinned, r.Known, r.Refused, r.Repeats, r.Reopened)
	if r.First != nil {
		summary += fmt.Sprintf("; from %s to %s", r.First, r.Last)
	}
	return printColumns(call.cmd, summary)
}
