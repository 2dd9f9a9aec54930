package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
)

// LineKind is what became of a line, or a way to choose lines of a report.
type LineKind string

// The outcomes, and LineWarned, which chooses the lines of any outcome that have a warning.
const (
	LineAdded     LineKind = "added"
	LineDuplicate LineKind = "duplicate"
	LineIsomorph  LineKind = "isomorph"
	LineRefused   LineKind = "refused"
	LineSkipped   LineKind = "skipped"
	LineWarned    LineKind = "warning"
)

// ReportLine is one record's outcome. Reports are stored as this JSON, so its names never change.
type ReportLine struct {
	// Ordinal counts the import's records from 1.
	Ordinal int64 `json:"n"`
	// File is empty for the import's own, and otherwise names a member or a sheet.
	File    string   `json:"f,omitempty"`
	Line    int32    `json:"l"`
	Outcome LineKind `json:"o"`
	// ID is that of the puzzle, if it was a proper one.
	ID string `json:"id,omitempty"`
	// EarlierLine is the line that added the entry that this one repeats, if this import has it.
	EarlierFile string `json:"ef,omitempty"`
	EarlierLine int32  `json:"el,omitempty"`
	Reason      string `json:"r,omitempty"`
	// Cells are those at fault, such as "r1c2".
	Cells []string `json:"c,omitempty"`
	// Text is the grid of an isomorph, or the start of what was refused or skipped.
	Text    string `json:"t,omitempty"`
	Note    string `json:"a,omitempty"`
	Warning string `json:"w,omitempty"`
}

func (l *ReportLine) is(kind LineKind) bool {
	return kind == "" || l.Outcome == kind || kind == LineWarned && l.Warning != ""
}

func writeReport(ctx context.Context, tx pgx.Tx, key int32, lines []ReportLine) error {
	const linesInRow = 500
	var rows [][]any
	for chunk := range slices.Chunk(lines, linesInRow) {
		var kinds []string
		for _, kind := range []LineKind{LineAdded, LineDuplicate, LineIsomorph, LineRefused, LineSkipped, LineWarned} {
			if slices.ContainsFunc(chunk, func(l ReportLine) bool { return l.is(kind) }) {
				kinds = append(kinds, string(kind))
			}
		}
		text, err := json.Marshal(chunk)
		if err != nil {
			return err
		}
		rows = append(rows, []any{key, chunk[len(chunk)-1].Ordinal, kinds, text})
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"import_reports"}, []string{"import_key", "last", "kinds", "lines"}, pgx.CopyFromRows(rows))
	return err
}

// EachReportLine hands visit, in order, an import's lines after an ordinal, until it returns false.
// An empty kind chooses them all. No connection is held while visit runs.
func (s *Store) EachReportLine(ctx context.Context, key int32, kind LineKind, after int64, visit func(ReportLine) bool) error {
	for {
		lines, err := first(ctx, s.pool, pgx.RowTo[[]ReportLine], `SELECT lines FROM import_reports
			WHERE import_key = $1 AND last > $2 AND ($3 = '' OR $3 = ANY (kinds)) ORDER BY last LIMIT 1`, key, after, string(kind))
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return failure("read a report", err)
		}
		for _, line := range lines {
			if line.Ordinal > after && line.is(kind) && !visit(line) {
				return nil
			}
		}
		after = lines[len(lines)-1].Ordinal
	}
}
