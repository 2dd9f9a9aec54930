package sudoku

import (
	"encoding/json"
	"errors"
	"slices"
)

// transformJSON counts rows and columns from 1. Its lists are slices, so that a wrong length shows.
type transformJSON struct {
	Transpose bool  `json:"transpose"`
	Rows      []int `json:"rows"`
	Columns   []int `json:"columns"`
	Digits    []int `json:"digits"`
}

// MarshalJSON gives the transform with rows and columns counted from 1, as players count them:
//
//	{"transpose": false, "rows": [3, 1, 2, ...], "columns": [...], "digits": [...]}
//
// Transpose first, if asked. Then the first row of the result is the row that "rows" lists first,
// and likewise for columns; the digit 1 becomes the one that "digits" lists first.
func (t Transform) MarshalJSON() ([]byte, error) {
	shown := transformJSON{t.Transpose, make([]int, 9), make([]int, 9), make([]int, 9)}
	for i := range 9 {
		shown.Rows[i], shown.Columns[i], shown.Digits[i] = int(t.Rows[i])+1, int(t.Columns[i])+1, int(t.Digits[i+1])
	}
	return json.Marshal(shown)
}

// UnmarshalJSON reads what MarshalJSON gives, and refuses anything that is not a transform.
func (t *Transform) UnmarshalJSON(text []byte) error {
	var shown *transformJSON
	if err := json.Unmarshal(text, &shown); err != nil || shown == nil {
		return err
	}
	for _, list := range [][]int{shown.Rows, shown.Columns, shown.Digits} {
		if !slices.Equal(slices.Sorted(slices.Values(list)), []int{1, 2, 3, 4, 5, 6, 7, 8, 9}) {
			return errors.New("a transform's rows, columns and digits must each list 1 to 9 once")
		}
	}
	read := Transform{Transpose: shown.Transpose}
	for i := range 9 {
		read.Rows[i], read.Columns[i], read.Digits[i+1] = uint8(shown.Rows[i]-1), uint8(shown.Columns[i]-1), Digit(shown.Digits[i])
		if first := i / 3 * 3; read.Rows[i]/3 != read.Rows[first]/3 || read.Columns[i]/3 != read.Columns[first]/3 {
			return errors.New("a transform must keep the rows of a band, and the columns of a stack, together")
		}
	}
	*t = read
	return nil
}
