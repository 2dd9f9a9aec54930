package sudoku

import "encoding/json"

// MarshalJSON gives the transform with rows and columns counted from 1, as players count them:
//
//	{"transpose": false, "rows": [3, 1, 2, ...], "columns": [...], "digits": [...]}
//
// Transpose first, if asked. Then the first row of the result is the row that "rows" lists first,
// and likewise for columns; the digit 1 becomes the one that "digits" lists first.
func (t Transform) MarshalJSON() ([]byte, error) {
	shown := struct {
		Transpose bool     `json:"transpose"`
		Rows      [9]uint8 `json:"rows"`
		Columns   [9]uint8 `json:"columns"`
		Digits    [9]uint8 `json:"digits"`
	}{Transpose: t.Transpose}
	for i := range 9 {
		shown.Rows[i], shown.Columns[i], shown.Digits[i] = t.Rows[i]+1, t.Columns[i]+1, uint8(t.Digits[i+1])
	}
	return json.Marshal(shown)
}
