package format_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

var entries = []format.Entry{
	{ID: "123456789012e780", Puzzle: sudoku.MustParse(a), Solution: sudoku.MustParse(solvedA), Canonical: sudoku.MustParse(c)},
	{ID: "=1+1", Puzzle: sudoku.MustParse(b), Solution: sudoku.MustParse(solvedB), Rating: new(7.0), RatingExact: new(true), Level: new("diabolical"), Effort: new(1.5), Techniques: []string{"x-wing", "xy-wing"}},
}

func written(t *testing.T, output format.Output) string {
	var text strings.Builder
	w := format.NewWriter(&text, output, `</name><game data="`+c+`"/>`)
	for _, e := range entries {
		if err := w.Write(&e); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEveryOutputReadsBack(t *testing.T) {
	var one strings.Builder
	if err := format.WriteIPUZ(&one, &entries[1]); err != nil {
		t.Fatal(err)
	}
	readings := []reading{reads("ipuz", one.String(), b)}
	for _, output := range format.AllOutputs() {
		if parsed, err := format.ParseOutput(output.String()); err != nil || parsed != output {
			t.Errorf("%v parses as %v, %v", output, parsed, err)
		}
		readings = append(readings, reads(output.String(), written(t, output), a, b))
	}
	checkText(t, readings)
}

func TestOutputsSuitTheirReaders(t *testing.T) {
	if got := written(t, format.SDM); got != zeros(a)+"\n"+zeros(b)+"\n" {
		t.Errorf(".sdm needs zeros: %q", got)
	}
	rows, err := csv.NewReader(strings.NewReader(written(t, format.CSV))).ReadAll()
	if want := "'=1+1|" + b + "|0|false|none|7.0|true|diabolical|1.50|x-wing xy-wing"; err != nil || strings.Join(rows[2], "|") != want {
		t.Errorf("got %q, %v; want %s", rows, err, want)
	}
}
