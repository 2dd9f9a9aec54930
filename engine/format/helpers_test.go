package format_test

import (
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/format"
)

func readAll(content string, o format.Options) ([]format.Record, error) {
	var records []format.Record
	err := format.Read(strings.NewReader(content), o, func(r *format.Record) error {
		records = append(records, *r)
		return nil
	})
	return records, err
}

func mustRead(t *testing.T, content string) []format.Record {
	t.Helper()
	records, err := readAll(content, format.Options{Name: "in", Fields: true})
	if err != nil {
		t.Fatal(err)
	}
	return records
}
