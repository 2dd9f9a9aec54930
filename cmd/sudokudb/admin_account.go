package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sudokudb/sudokudb/handlers/auth"
	"github.com/sudokudb/sudokudb/store"
)

const passwordHelp = "\nThe password is asked for on a terminal, and is otherwise the first line of standard input."

func newAccountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "account",
		Short:   "Manage the accounts that sign in to /admin",
		Example: "  sudokudb admin account create ada",
	}
	cmd.AddCommand(withStore(&cobra.Command{
		Use:     "create NAME",
		Short:   "Make an account",
		Long:    "Make an account." + passwordHelp,
		Example: "  sudokudb admin account create ada\n  sudokudb admin account create ada < password.txt",
		Args:    cobra.ExactArgs(1),
	}, createAccount), withStore(&cobra.Command{
		Use:     "list",
		Short:   "List the accounts: name, when made, last sign-in",
		Example: "  sudokudb admin account list",
		Args:    cobra.NoArgs,
	}, listAccounts), withStore(&cobra.Command{
		Use:     "password NAME",
		Short:   "Give an account a new password",
		Long:    "Give an account a new password, and sign it out everywhere." + passwordHelp,
		Example: "  sudokudb admin account password ada",
		Args:    cobra.ExactArgs(1),
	}, setPassword), withStore(&cobra.Command{
		Use:     "remove NAME",
		Short:   "Remove an account",
		Long:    "Remove an account, and sign it out everywhere. Tokens that it made work until they are revoked.",
		Example: "  sudokudb admin account remove ada",
		Args:    cobra.ExactArgs(1),
	}, removeAccount))
	return cmd
}

func createAccount(ctx context.Context, cmd *cobra.Command, s *store.Store, args []string) error {
	password, err := readNewPassword(ctx, cmd)
	if err != nil {
		return err
	}
	account, err := auth.New(s).CreateAccount(ctx, args[0], password)
	if err != nil {
		return err
	}
	return reportChange(ctx, cmd, s, "made the account "+account.Name)
}

func listAccounts(ctx context.Context, cmd *cobra.Command, s *store.Store, _ []string) error {
	accounts, err := s.Accounts(ctx)
	for _, account := range accounts {
		err = errors.Join(err, printColumns(cmd, account.Name, instant(&account.CreatedAt), instant(account.SignedInAt)))
	}
	return err
}

func setPassword(ctx context.Context, cmd *cobra.Command, s *store.Store, args []string) error {
	account, err := findAccount(ctx, s, args[0])
	if err != nil {
		return err
	}
	password, err := readNewPassword(ctx, cmd)
	if err != nil {
		return err
	}
	if _, err := auth.New(s).SetPassword(ctx, account, password); err != nil {
		return err
	}
	return reportChange(ctx, cmd, s, "changed the password of "+account.Name)
}

func removeAccount(ctx context.Context, cmd *cobra.Command, s *store.Store, args []string) error {
	account, err := findAccount(ctx, s, args[0])
	if err != nil {
		return err
	}
	if _, err := s.RemoveAccount(ctx, account.Key); err != nil {
		return err
	}
	return reportChange(ctx, cmd, s, "removed the account "+account.Name)
}

func findAccount(ctx context.Context, s *store.Store, name string) (store.Account, error) {
	account, err := auth.New(s).Account(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("there is no account named %q", name)
	}
	return account, err
}

func reportChange(ctx context.Context, cmd *cobra.Command, s *store.Store, action string) error {
	fmt.Fprintln(cmd.ErrOrStderr(), action)
	return recordCommand(ctx, s, "%s", action)
}

// readNewPassword never takes an argument, which other users and the shell's history could read.
func readNewPassword(ctx context.Context, cmd *cobra.Command) (string, error) {
	terminal, ok := cmd.InOrStdin().(*os.File)
	if !ok || !term.IsTerminal(int(terminal.Fd())) {
		const longestLine = 4096
		line, err := bufio.NewReader(io.LimitReader(cmd.InOrStdin(), longestLine)).ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		if line == "" {
			return "", usagef("there is no password on standard input")
		}
		return strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff"), nil
	}

	// In raw mode Ctrl-C arrives as the end of input, so the terminal is always put back.
	state, err := term.MakeRaw(int(terminal.Fd()))
	if err != nil {
		return "", err
	}
	defer term.Restore(int(terminal.Fd()), state) //nolint:errcheck // nothing more can be done
	prompt := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{terminal, cmd.ErrOrStderr()}, "")
	var typed [2]string
	for i, question := range []string{"New password: ", "Again: "} {
		if typed[i], err = prompt.ReadPassword(question); err != nil {
			return "", errors.New("interrupted")
		}
	}
	if typed[0] != typed[1] {
		return "", auth.InputError("the two passwords differ")
	}
	return typed[0], ctx.Err()
}
