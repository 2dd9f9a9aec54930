package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"
)

func init() { register(newAnnealCommand) }

func newAnnealCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "anneal",
		GroupID: toolGroup,
		Short:   "Simulated annealing on grids from 4×4 to 25×25",
		Example: "  sudokudb anneal instance --order 4 --fixed 0.5 -n 3 | sudokudb anneal solve",
	}
	cmd.AddCommand(newAnnealInstanceCommand(), newAnnealSolveCommand(), newAnnealSweepCommand())
	return cmd
}

// annealAnswer is what is printed for one grid.
type annealAnswer struct {
	line    []byte // for standard output
	remark  string // for standard error
	refused bool
	err     error // ends the command
}

type annealTask func(context.Context) annealAnswer

// runAnnealTasks runs the tasks on up to jobs cores, and prints their answers in order.
func runAnnealTasks(cmd *cobra.Command, jobs int, tasks iter.Seq[annealTask]) error {
	// lookAhead is how far the other cores can get past a slow grid.
	const lookAhead = 4096
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	answers, busy := make(chan chan annealAnswer, lookAhead), make(chan struct{}, jobs)
	go func() {
		defer close(answers)
		for task := range tasks {
			answer := make(chan annealAnswer, 1)
			select {
			case answers <- answer:
			case <-ctx.Done():
				return
			}
			busy <- struct{}{}
			go func() {
				answer <- task(ctx)
				<-busy
			}()
		}
	}()

	var outcome error
	for pending := range answers {
		answer := <-pending
		if answer.err != nil {
			return answer.err
		}
		if answer.remark != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), answer.remark)
		}
		if answer.refused {
			outcome = errSomeRefused
		} else if _, err := cmd.OutOrStdout().Write(append(answer.line, '\n')); err != nil {
			return fmt.Errorf("writing the results: %w", err)
		}
	}
	return cmp.Or(ctx.Err(), outcome)
}
