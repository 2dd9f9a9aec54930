package engine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Limits of a file of history.
const (
	MaxHistoryRows  = 20_000
	MaxHistoryBytes = 6 << 20
)

// HistoryFile is a spreadsheet or text file with a date and a puzzle in each row.
type HistoryFile struct {
	Name    string
	Content []byte
	// Order says how to read a date such as 03/04/2025, if the file does not settle it.
	Order calendar.Order
	// DateColumn is the heading of the column of dates, if the file has several.
	DateColumn string
}

// historyRow is a row of the file. If refusal is set, the rest may not be.
type historyRow struct {
	place   string
	date    calendar.Date
	grid    sudoku.Grid
	puzzle  candidate
	refusal error
}

// read returns the file's rows. Its error is a *calendar.AmbiguousError if the order of dates must
// be asked for, and a *DateColumnError if the column must.
func (f *HistoryFile) read(today calendar.Date) ([]historyRow, error) {
	if len(f.Content) > MaxHistoryBytes {
		return nil, fmt.Errorf("a file of history has at most %d MB", MaxHistoryBytes>>20)
	}
	var rows []historyRow
	var fields [][]format.Field
	var sheets []string
	err := format.Read(bytes.NewReader(f.Content), format.Options{Name: f.Name, Fields: true}, func(r *format.Record) error {
		if len(rows) == MaxHistoryRows {
			return fmt.Errorf("a file of history has at most %d rows: split it", MaxHistoryRows)
		}
		row := historyRow{place: r.Place(), grid: r.Grid}
		if r.Refusal != nil {
			row.refusal = errors.New(r.Refusal.Reason)
		}
		rows, fields, sheets = append(rows, row), append(fields, slices.Clone(r.Fields)), append(sheets, r.File)
		return nil
	})
	if err != nil {
		return nil, err
	}

	// Each sheet has its own columns, but the whole file has one order of dates.
	var texts []string
	for start, end := 0, 0; start < len(rows); start = end {
		for end < len(rows) && sheets[end] == sheets[start] {
			end++
		}
		column, err := dateTexts(fields[start:end], f.DateColumn)
		if err != nil {
			return nil, err
		}
		texts = append(texts, column...)
	}
	if !slices.ContainsFunc(texts, calendar.LooksLikeDate) {
		return nil, fmt.Errorf("%s has no column of dates beside its puzzles: each row needs a date such as 2027-01-31", f.Name)
	}
	readings, err := calendar.ReadDates(texts, f.Order, today+maxDaysAhead)
	if err != nil {
		return nil, err
	}
	for i, reading := range readings {
		if texts[i] == "" {
			reading.Err = errors.New("the row has no date")
		}
		rows[i].date, rows[i].refusal = reading.Date, cmp.Or(rows[i].refusal, reading.Err)
	}
	return rows, nil
}

// DateColumnError asks which of several columns of dates says when the puzzles ran.
type DateColumnError struct{ Headings []string }

func (e *DateColumnError) Error() string {
	return "several columns hold dates: " + strings.Join(e.Headings, ", ")
}

var datedHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)dat|day|publi|print|\bran\b|\brun\b|fecha|when|日`)
})

func columnHeading(field format.Field) string {
	return cmp.Or(strings.TrimSpace(field.Name), fmt.Sprint("column ", field.Column))
}

// dateTexts returns each row's date as it is written, or "" if it has none.
func dateTexts(rows [][]format.Field, wanted string) ([]string, error) {
	var headings []string
	dates := map[string]int{}
	for _, row := range rows {
		for _, field := range row {
			// A bare number may be a spreadsheet's count of days, but as well a puzzle's number.
			bare := len(field.Value) < 8 && strings.Trim(field.Value, "0123456789") == ""
			heading := columnHeading(field)
			trusted := !bare || datedHeading().MatchString(field.Name) || strings.EqualFold(heading, wanted)
			if trusted && calendar.LooksLikeDate(field.Value) {
				if dates[heading]++; dates[heading] == 1 {
					headings = append(headings, heading)
				}
			}
		}
	}
	// A date here and there, among remarks, does not make a column of them.
	most := 0
	for _, count := range dates {
		most = max(most, count)
	}
	columns := slices.DeleteFunc(slices.Clone(headings), func(heading string) bool { return dates[heading]*2 <= most })
	if named := slices.IndexFunc(headings, func(heading string) bool { return strings.EqualFold(heading, wanted) }); named >= 0 {
		columns = headings[named : named+1]
	} else if len(columns) > 1 {
		return nil, &DateColumnError{columns}
	}

	texts := make([]string, len(rows))
	for i, row := range rows {
		if len(columns) == 0 {
			texts[i] = dateAmongWords(row)
		} else if at := slices.IndexFunc(row, func(field format.Field) bool { return columnHeading(field) == columns[0] }); at >= 0 {
			texts[i] = strings.TrimSpace(row[at].Value)
		}
	}
	return texts, nil
}

// dateAmongWords finds a date that spaces or commas have split over several fields, as in
// "January 31, 2027". A number cannot be told from its neighbours, so one of them must be a word.
func dateAmongWords(row []format.Field) string {
	const longest = 5
	for length := min(longest, len(row)); length >= 2; length-- {
		for start := 0; start+length <= len(row); start++ {
			var words []string
			for _, field := range row[start : start+length] {
				words = append(words, field.Value)
			}
			if text := strings.Join(words, " "); strings.Trim(text, "0123456789 .") != "" && calendar.LooksLikeDate(text) {
				return text
			}
		}
	}
	return ""
}
