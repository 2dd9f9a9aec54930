package main

import (
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A setting is a flag that an environment variable can give instead. The flag wins.
const environmentAnnotation = "environment"

// addSettings adds flags to a command as settings.
func addSettings(cmd *cobra.Command, define func(*pflag.FlagSet)) {
	settings := pflag.NewFlagSet("settings", pflag.ContinueOnError)
	define(settings)
	settings.VisitAll(func(flag *pflag.Flag) {
		variable := environmentVariable(flag.Name)
		flag.Annotations = map[string][]string{environmentAnnotation: {variable}}
		flag.Usage += " [$" + variable + "]"
	})
	cmd.Flags().AddFlagSet(settings)
}

func environmentVariable(flag string) string {
	if flag == "database-url" {
		return "DATABASE_URL"
	}
	return "SUDOKUDB_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// readEnvironment gives each setting that has no flag on the command line its variable's value.
func readEnvironment(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[environmentAnnotation] {
			if value := os.Getenv(variable); value != "" && !flag.Changed && err == nil {
				if setErr := flag.Value.Set(value); setErr != nil {
					err = usagef("%s: %v", variable, setErr)
				}
			}
		}
	})
	return err
}

// logSettings say how a command logs to standard error.
type logSettings struct{ level, format string }

func (s *logSettings) define(flags *pflag.FlagSet) {
	flags.StringVar(&s.level, "log-level", "info", "debug (which logs every request), info, warn or error")
	flags.StringVar(&s.format, "log-format", "text", "text or json")
}

func (s *logSettings) logger(cmd *cobra.Command) (*slog.Logger, error) {
	var level slog.Level
	if err := level.UnmarshalText([]byte(s.level)); err != nil {
		return nil, usagef("--log-level: %q is not debug, info, warn or error", s.level)
	}
	options := &slog.HandlerOptions{Level: level}
	switch s.format {
	case "text":
		return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options)), nil
	default:
		return nil, usagef("--log-format: %q is not text or json", s.format)
	}
}
