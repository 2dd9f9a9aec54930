package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/handlers"
	"github.com/sudokudb/sudokudb/handlers/auth"
)

// offerFirstAccount prints a set-up link if there is no account. It is a secret, so it is not logged.
func offerFirstAccount(ctx context.Context, cmd *cobra.Command, e *engine.Engine, origin string) error {
	secret, err := auth.New(e.Store()).NewSetupSecret(ctx)
	if secret != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "\nMake the first admin account with this link. It works once, within a day:\n\n    %s\n\n",
			handlers.SetupLink(origin, secret))
	}
	return err
}
