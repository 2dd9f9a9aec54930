package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
)

// onDate is inSeries for a command whose first argument is a date.
func onDate(cmd *cobra.Command, work func(ctx context.Context, call dailyCall, slug string, d calendar.Date) error) *cobra.Command {
	return inSeries(cmd, func(ctx context.Context, call dailyCall, slug string) error {
		d, err := calendar.ParseDate(call.args[0])
		if err != nil {
			return usageError{err}
		}
		return work(ctx, call, slug, d)
	})
}

func newPinCommand() *cobra.Command {
	return onDate(&cobra.Command{
		Use:   "pin DATE [PUZZLE]",
		Short: "Put a puzzle of your choice on a date",
		Long: `Put a puzzle on a date in place of what was planned. PUZZLE, or else standard input, is a grid in any
format or a catalogue puzzle's id. One that ran or is planned, in any disguise, is refused.`,
		Example: "  sudokudb daily pin 2027-12-25 < christmas.sdk",
		Args:    cobra.RangeArgs(1, 2),
	}, func(ctx context.Context, call dailyCall, slug string, d calendar.Date) error {
		text := call.args[len(call.args)-1]
		if len(call.args) == 1 {
			input, err := io.ReadAll(io.LimitReader(call.cmd.InOrStdin(), engine.MaxPinBytes+1))
			if err != nil {
				return err
			}
			text = string(input)
		}
		warnings, err := call.Pin(ctx, slug, d, text)
		for _, warning := range warnings {
			call.tell("warning: %s", warning)
		}
		return call.done(ctx, err, "pinned a puzzle to %s of %s", d, slug)
	})
}

func newSwapCommand() *cobra.Command {
	return onDate(&cobra.Command{
		Use:     "swap DATE [OTHER-DATE]",
		Short:   "Pick another puzzle for a date, or let two dates change places",
		Example: "  sudokudb daily swap 2027-02-01\n  sudokudb daily swap 2027-02-02 2027-02-03",
		Args:    cobra.RangeArgs(1, 2),
	}, func(ctx context.Context, call dailyCall, slug string, d calendar.Date) error {
		if len(call.args) == 1 {
			return call.done(ctx, call.Swap(ctx, slug, d), "swapped the puzzle of %s of %s", d, slug)
		}
		other, err := calendar.ParseDate(call.args[1])
		if err != nil {
			return usageError{err}
		}
		return call.done(ctx, call.Exchange(ctx, slug, d, other), "exchanged the puzzles of %s and %s of %s", d, other, slug)
	})
}

func newReopenCommand() *cobra.Command {
	return onDate(&cobra.Command{
		Use:     "reopen DATE",
		Short:   "Take the puzzle off a date to come",
		Example: "  sudokudb daily reopen 2027-02-01",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, call dailyCall, slug string, d calendar.Date) error {
		return call.done(ctx, call.Reopen(ctx, slug, d), "reopened %s of %s", d, slug)
	})
}

func newWithdrawCommand() *cobra.Command {
	return onDate(&cobra.Command{
		Use:     "withdraw DATE NOTE",
		Short:   "Replace a published puzzle by a note; it never runs again",
		Example: `  sudokudb daily withdraw 2027-01-31 "We did not have the setter's permission."`,
		Args:    cobra.ExactArgs(2),
	}, func(ctx context.Context, call dailyCall, slug string, d calendar.Date) error {
		return call.done(ctx, call.Withdraw(ctx, slug, d, call.args[1]), "withdrew the puzzle of %s of %s", d, slug)
	})
}
