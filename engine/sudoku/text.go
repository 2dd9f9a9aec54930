package sudoku

import "fmt"

// MarshalText gives the cell's name: "r4c7".
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a name from "r1c1" to "r9c9".
func (c *Cell) UnmarshalText(text []byte) error {
	if len(text) != 4 || text[0] != 'r' || text[2] != 'c' || text[1]-'1' > 8 || text[3]-'1' > 8 {
		return fmt.Errorf("unknown cell %q: use r1c1 to r9c9", text)
	}
	*c = CellAt(int(text[1]-'1'), int(text[3]-'1'))
	return nil
}

// MarshalText gives the house's name: "column 7".
func (h House) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads a name such as "row 1", "column 7" or "box 9".
func (h *House) UnmarshalText(text []byte) error {
	for house := range House(Houses) {
		if house.String() == string(text) {
			*h = house
			return nil
		}
	}
	return fmt.Errorf("unknown house %q: use row, column or box, and a number from 1 to 9", text)
}
