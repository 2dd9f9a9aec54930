package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestWrongSettingsAreNamedBeforeAnythingStarts(t *testing.T) {
	t.Setenv("DATABASE_URL", "never read")
	for _, args := range [][]string{
		{"serve", "--addr", "8080"}, {"serve", "--base-url", "example.com/sudoku"}, {"serve", "--trusted-proxies", "all"},
		{"serve", "--max-requests", "0"}, {"worker", "--threads", "0"}, {"migrate", "--log-level", "loud"}, {"fill", "--jobs", "0"},
	} {
		if got := call(t, "", args...); got.status != exitWrongCall || !strings.Contains(got.stderr, args[1]) {
			t.Errorf("%v: %+v", args, got)
		}
	}
	t.Setenv("SUDOKUDB_THREADS", "many")
	if got := call(t, "", "worker"); got.status != exitWrongCall || !strings.Contains(got.stderr, "SUDOKUDB_THREADS") {
		t.Errorf("from the environment: %+v", got)
	}
	if got := call(t, "", "worker", "--threads", "1"); got.status != exitFailed || !strings.Contains(got.stderr, "database URL") {
		t.Errorf("a flag should win over the environment: %+v", got)
	}
}

func TestEverySettingIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			for _, variable := range flag.Annotations[environmentAnnotation] {
				if row := "| `--" + flag.Name + "` | `" + variable + "` |"; !strings.Contains(string(manual), row) {
					t.Errorf("docs/settings.md lacks %s", row)
				}
			}
		})
		for _, child := range cmd.Commands() {
			walk(child)
		}
	}
	walk(newRootCommand())
}
