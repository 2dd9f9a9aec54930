package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
)

func offerFirstAccount(context.Context, *cobra.Command, *engine.Engine, string) error { return nil }
