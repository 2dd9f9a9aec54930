package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

const (
	jsonSpace   = " \t\r\n"
	ipuzWrapper = "ipuz("
)

// isJSONDocument is false of JSON Lines, which go line by line so that a bad one spoils no other.
func isJSONDocument(in *bufio.Reader, head []byte) bool {
	head = bytes.TrimLeft(head, jsonSpace)
	if len(head) == 0 || bytes.HasPrefix(head, []byte(ipuzWrapper)) {
		return len(head) > 0
	}
	next := bytes.TrimLeft(head[1:], jsonSpace)
	if head[0] == '[' {
		return len(next) == 0 || bytes.IndexByte([]byte(`{["`), next[0]) >= 0
	}
	if head[0] != '{' || len(next) > 0 && next[0] != '"' {
		return false
	}
	buffered, _ := in.Peek(in.Buffered())
	buffered = bytes.TrimLeft(buffered, jsonSpace)
	for range 2 {
		end := bytes.IndexAny(buffered, "\r\n")
		if end < 0 || buffered[0] != '{' {
			break
		}
		if json.Valid(buffered[:end]) {
			return false
		}
		buffered = bytes.TrimLeft(buffered[end:], "\r\n")
	}
	return true
}

// json reads values one after another, or the elements of a list, without holding them all.
func (r *reader) json(in *bufio.Reader) error {
	head, _ := in.Peek(in.Buffered())
	start := bytes.TrimLeft(head, jsonSpace)
	wrapped := bytes.HasPrefix(start, []byte(ipuzWrapper))
	// A list that starts with a list of numbers is the rows of one grid.
	inner := bytes.TrimLeft(start[1:], jsonSpace)
	isRows := bytes.HasPrefix(inner, []byte("[")) && !bytes.HasPrefix(bytes.TrimLeft(inner[1:], jsonSpace), []byte("["))
	isList := start[0] == '[' && !isRows
	d := newDocument(in)
	if wrapped {
		d.line = bytes.Count(head[:len(head)-len(start)], []byte("\n"))
		_, _ = in.Discard(len(head) - len(start) + len(ipuzWrapper)) // it is in the buffer
	}
	decoder := json.NewDecoder(d)
	if isList {
		if _, err := decoder.Token(); err != nil {
			return r.broken(d, "JSON", err)
		}
	}
	for r.stopped == nil {
		if isList && !decoder.More() {
			if _, err := decoder.Token(); err != nil {
				return r.broken(d, "JSON", io.ErrUnexpectedEOF)
			}
			isList = false
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) && !isList {
			break
		} else if err != nil {
			return r.broken(d, "JSON", err)
		}
		line := d.mark(decoder.InputOffset() - int64(len(value)))
		d.mark(decoder.InputOffset())
		if r.jsonValue(line, value, 0); wrapped {
			break
		}
	}
	return nil
}

// jsonObject has the members of every kind of object that is read.
type jsonObject struct {
	ipuzFile
	coachState

	// GNOME Sudoku's save.
	Cells      json.RawMessage `json:"cells"`
	Difficulty json.RawMessage `json:"difficulty_category"`

	// Our own export and API, and the like.
	Puzzles []json.RawMessage `json:"puzzles"`
	Grid    json.RawMessage   `json:"grid"`
	Quizzes json.RawMessage   `json:"quizzes"`
	Level   json.RawMessage   `json:"level"`
	Rating  json.RawMessage   `json:"rating"`
}

// jsonValue yields the puzzles in one value, which lies inside depth others.
func (r *reader) jsonValue(line int, value []byte, depth int) {
	if value[0] != '{' {
		r.report(line, jsonGrid(value, ipuzSymbols{}), "", nil)
		return
	}
	var o jsonObject
	if err := json.Unmarshal(value, &o); err != nil {
		r.refuse(line, string(value), "the JSON cannot be read: "+err.Error())
		return
	}
	var f finding
	switch puzzle := firstPresent(o.Puzzle, o.Quizzes, o.Grid); {
	case o.Kind != nil || strings.Contains(jsonText(o.Version), "ipuz.org"):
		f = o.ipuzFile.read()
	case o.Puzzles != nil && depth == 0:
		for _, puzzle := range o.Puzzles {
			r.jsonValue(line, puzzle, depth+1)
		}
		return
	case puzzle != nil && puzzle[0] == '{' && depth < 2:
		r.jsonValue(line, puzzle, depth+1)
		return
	case puzzle != nil:
		f = jsonGrid(puzzle, ipuzSymbols{}).checkedAgainst(o.Solution, ipuzSymbols{})
	case o.Cells != nil:
		f = readGnomeCells(o.Cells)
	case o.GridSize != 0:
		f = o.coachState.read()
	default:
		f.reason = `the JSON object has no "puzzle", and is not ipuz or a GNOME Sudoku save`
	}
	if f.text == "" {
		f.text = string(value[:min(len(value), excerptLength)])
	}
	note, fields := o.describe()
	if !r.options.Fields {
		fields = nil
	}
	r.report(line, f, note, fields)
}

func firstPresent(values ...json.RawMessage) json.RawMessage {
	for _, value := range values {
		if len(value) > 0 && string(value) != "null" {
			return value
		}
	}
	return nil
}

func (o *jsonObject) describe() (string, []Field) {
	var parts []string
	var fields []Field
	names := [...]string{"title", "author", "copyright", "date", "difficulty", "difficulty", "level", "rating"}
	for i, value := range [...]json.RawMessage{o.Title, o.Author, o.Copyright, o.Date, o.ipuzFile.Difficulty, o.Difficulty, o.Level, o.Rating} {
		if text := jsonText(value); text != "" {
			parts = append(parts, names[i]+": "+text)
			fields = append(fields, Field{Name: names[i], Column: i + 1, Value: text})
		}
	}
	return strings.Join(parts, "; "), fields
}

// jsonText gives a string's content, nothing for null, and any other value as it is written.
func jsonText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	return string(value)
}

// hasContent is false of a value that is missing, null, false or empty.
func hasContent(value json.RawMessage) bool {
	text := string(bytes.Trim(value, jsonSpace+`[]{}"`))
	return text != "" && text != "null" && text != "false"
}

func readGnomeCells(value json.RawMessage) finding {
	var cells []struct {
		Position []int `json:"position"`
		Value    int   `json:"value"`
		Fixed    *bool `json:"fixed"`
	}
	if json.Unmarshal(value, &cells) != nil {
		return finding{reason: `"cells" is not as GNOME Sudoku saves it`}
	}
	var f finding
	for _, cell := range cells {
		if len(cell.Position) != 2 || cell.Fixed == nil {
			return finding{reason: `a cell of the GNOME Sudoku save lacks "position" or "fixed"`}
		}
		row, column := cell.Position[0], cell.Position[1]
		if min(row, column, cell.Value) < 0 || max(row, column) > 8 || cell.Value > 9 {
			return finding{reason: "the GNOME Sudoku save has a cell or a digit outside 9×9"}
		}
		if *cell.Fixed {
			f.grid[sudoku.CellAt(row, column)] = sudoku.Digit(cell.Value)
		}
	}
	return f
}
