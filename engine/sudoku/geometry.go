// Package sudoku is the vocabulary of a 9×9 grid: cells, digits, houses, symmetries and the
// transforms that turn a puzzle into its isomorphs.
package sudoku

import "strconv"

// Cells is the number of cells in a grid.
const Cells = 81

// Cell is a position, 0 to 80, in reading order.
type Cell uint8

// CellAt returns the cell in a row and column, both counted from 0.
func CellAt(row, column int) Cell { return Cell(row*9 + column) }

// Row counts from 0, downwards.
func (c Cell) Row() int { return int(c) / 9 }

// Column counts from 0, rightwards.
func (c Cell) Column() int { return int(c) % 9 }

// Box counts from 0, in reading order.
func (c Cell) Box() int { return c.Row()/3*3 + c.Column()/3 }

// Houses returns the cell's row, column and box.
func (c Cell) Houses() [3]House {
	return [3]House{Row(c.Row()), Column(c.Column()), Box(c.Box())}
}

// Sees reports whether two different cells share a house.
func (c Cell) Sees(other Cell) bool {
	return c != other && (c.Row() == other.Row() || c.Column() == other.Column() || c.Box() == other.Box())
}

// String names the cell as players do, counting from 1: "r4c7".
func (c Cell) String() string {
	return string([]byte{'r', byte('1' + c.Row()), 'c', byte('1' + c.Column())})
}

// Houses is the number of rows, columns and boxes together.
const Houses = 27

// House is a row (0 to 8), a column (9 to 17) or a box (18 to 26).
type House uint8

// HouseKind tells rows, columns and boxes apart.
type HouseKind uint8

// The kinds of house.
const (
	RowKind HouseKind = iota
	ColumnKind
	BoxKind
)

func (k HouseKind) String() string { return [...]string{"row", "column", "box"}[k] }

// Row returns the house of the row with this index, from 0.
func Row(index int) House { return House(index) }

// Column returns the house of the column with this index, from 0.
func Column(index int) House { return House(9 + index) }

// Box returns the house of the box with this index, from 0.
func Box(index int) House { return House(18 + index) }

// Kind says whether the house is a row, a column or a box.
func (h House) Kind() HouseKind { return HouseKind(h / 9) }

// Index is the house's place among those of its kind, from 0.
func (h House) Index() int { return int(h) % 9 }

// Cells returns the house's cells in reading order.
func (h House) Cells() [9]Cell {
	var cells [9]Cell
	index := h.Index()
	for i := range cells {
		switch h.Kind() {
		case RowKind:
			cells[i] = CellAt(index, i)
		case ColumnKind:
			cells[i] = CellAt(i, index)
		case BoxKind:
			cells[i] = CellAt(index/3*3+i/3, index%3*3+i%3)
		}
	}
	return cells
}

// String names the house as players do, counting from 1: "column 7".
func (h House) String() string { return h.Kind().String() + " " + strconv.Itoa(h.Index()+1) }
