package sudoku

import "fmt"

// Clash is one digit standing twice in a house.
type Clash struct {
	Digit         Digit
	House         House
	First, Second Cell
}

func (c Clash) Error() string {
	return fmt.Sprintf("digit %d stands twice in %s, at %s and %s", c.Digit, c.House, c.First, c.Second)
}

// HasClash reports whether any house holds a digit twice.
func (g *Grid) HasClash() bool {
	var rows, columns, boxes [9]DigitSet
	var twice DigitSet
	for row := range 9 {
		for column := range 9 {
			digit, box := g[row*9+column].Set(), row/3*3+column/3
			twice |= (rows[row] | columns[column] | boxes[box]) & digit
			rows[row] |= digit
			columns[column] |= digit
			boxes[box] |= digit
		}
	}
	return twice != 0
}

// Clashes lists every pair of cells that see each other and hold the same digit, each pair once.
func (g *Grid) Clashes() []Clash {
	if !g.HasClash() {
		return nil
	}
	var clashes []Clash
	for first := range Cell(Cells) {
		for second := first + 1; second < Cells; second++ {
			if g[first] == 0 || g[first] != g[second] {
				continue
			}
			for kind, house := range housesOf[first] {
				if house == housesOf[second][kind] {
					clashes = append(clashes, Clash{g[first], house, first, second})
					break
				}
			}
		}
	}
	return clashes
}
