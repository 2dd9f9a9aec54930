//go:build shared

package format_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSamplesGiveTheirPuzzles(t *testing.T) {
	shared := os.Getenv("SUDOKUDB_SHARED")
	if shared == "" {
		t.Fatal("set SUDOKUDB_SHARED to the folder of shared test files")
	}
	answers, _ := filepath.Glob(filepath.Join(shared, "samples", "*.expected"))
	if len(answers) == 0 {
		t.Fatal("no samples in", shared)
	}
	for _, answer := range answers {
		sample := strings.TrimSuffix(answer, ".expected")
		t.Run(filepath.Base(sample), func(t *testing.T) {
			content, err := os.ReadFile(sample)
			if err != nil {
				t.Fatal(err)
			}
			want, err := os.ReadFile(answer)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, record := range mustRead(t, string(content)) {
				if record.Refusal != nil {
					t.Errorf("%s: %v", record.Place(), record.Refusal)
				}
				got = append(got, record.Grid.String())
			}
			if !slices.Equal(got, strings.Fields(string(want))) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
