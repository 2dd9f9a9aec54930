// Package anneal solves grids from 4×4 to 25×25 by simulated annealing, as R. Lewis published it
// in "Metaheuristics can solve sudoku puzzles" (Journal of Heuristics 13, 2007). It also has that
// paper's instance generator, and an exact method to set beside the annealer.
package anneal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// A grid of order n has n² rows, columns, boxes and values.
const (
	MinOrder = 2
	MaxOrder = 5

	maxSide  = MaxOrder * MaxOrder
	maxCells = maxSide * maxSide
)

// Grid is a grid of any supported order whose values are in range and do not clash. Grids can be
// compared with ==. The zero value has no cells.
type Grid struct {
	order int
	cells [maxCells]uint8 // in reading order, 0 for a blank
}

// NewGrid makes a grid of cells in reading order, 0 for a blank. Their number gives the order.
func NewGrid(cells []int) (Grid, error) {
	g := Grid{order: MinOrder}
	for g.size() != len(cells) {
		if g.order++; g.order > MaxOrder {
			return Grid{}, fmt.Errorf("%d cells, need 16, 81, 256 or 625", len(cells))
		}
	}
	for cell, value := range cells {
		if value < 0 || value > g.Side() {
			return Grid{}, fmt.Errorf("value %d at %s is out of range: a %d×%[3]d grid takes 1 to %[3]d, and 0 for a blank",
				value, g.cellName(cell), g.Side())
		}
		g.cells[cell] = uint8(value)
	}
	if err := g.firstClash(); err != nil {
		return Grid{}, err
	}
	return g, nil
}

// FromSudoku converts a 9×9 grid. It fails if givens clash.
func FromSudoku(puzzle sudoku.Grid) (Grid, error) {
	cells := make([]int, sudoku.Cells)
	for cell, digit := range puzzle {
		cells[cell] = int(digit)
	}
	return NewGrid(cells)
}

// Parse reads integers between spaces, 0 for a blank, or the 81 characters of a 9×9 puzzle.
func Parse(text string) (Grid, error) {
	fields := strings.Fields(text)
	if len(fields) == 1 {
		puzzle, err := sudoku.Parse(fields[0])
		if err != nil {
			return Grid{}, fmt.Errorf("%w (or give integers between spaces)", err)
		}
		return FromSudoku(puzzle)
	}
	if len(fields) > 1 && len(fields[0]) == sudoku.Cells {
		return Grid{}, fmt.Errorf("%.20q follows the puzzle: give the 81 characters alone", fields[1])
	}
	cells := make([]int, len(fields))
	for i, field := range fields {
		var err error
		if cells[i], err = strconv.Atoi(field); errors.Is(err, strconv.ErrRange) {
			return Grid{}, fmt.Errorf("value %.20q at position %d is out of range", field, i+1)
		} else if err != nil {
			return Grid{}, fmt.Errorf("%.20q at position %d is not an integer", field, i+1)
		}
	}
	return NewGrid(cells)
}

// checkOrder says why an order is not supported, or returns nil.
func checkOrder(order int) error {
	if order < MinOrder || order > MaxOrder {
		return fmt.Errorf("order %d is out of range: use %d (4×4) to %d (25×25)", order, MinOrder, MaxOrder)
	}
	return nil
}

// Order is the side of a box.
func (g *Grid) Order() int { return g.order }

// Side is the number of rows.
func (g *Grid) Side() int { return g.order * g.order }

// Cells returns the values in reading order, 0 for a blank.
func (g *Grid) Cells() []int {
	cells := make([]int, g.size())
	for cell := range cells {
		cells[cell] = int(g.cells[cell])
	}
	return cells
}

// String gives the cells as integers between spaces, which Parse reads.
func (g Grid) String() string {
	text := make([]byte, 0, 3*g.size())
	for cell, value := range g.cells[:g.size()] {
		if cell > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendUint(text, uint64(value), 10)
	}
	return string(text)
}

func (g *Grid) size() int { return g.Side() * g.Side() }

func (g *Grid) blanks() int {
	count := 0
	for _, value := range g.cells[:g.size()] {
		if value == 0 {
			count++
		}
	}
	return count
}

// cellOf returns cell i, in reading order, of a row, column or box.
func (g *Grid) cellOf(kind sudoku.HouseKind, house, i int) int {
	n, side := g.order, g.Side()
	switch kind {
	case sudoku.RowKind:
		return house*side + i
	case sudoku.ColumnKind:
		return i*side + house
	default:
		return (house/n*n+i/n)*side + house%n*n + i%n
	}
}

func (g *Grid) cellName(cell int) string {
	return fmt.Sprintf("r%dc%d", cell/g.Side()+1, cell%g.Side()+1)
}

var houseKinds = [...]sudoku.HouseKind{sudoku.RowKind, sudoku.ColumnKind, sudoku.BoxKind}

func (g *Grid) firstClash() error {
	for _, kind := range houseKinds {
		for house := range g.Side() {
			var seenAt [maxSide + 1]int // the cell, plus one
			for i := range g.Side() {
				cell := g.cellOf(kind, house, i)
				value := g.cells[cell]
				if value != 0 && seenAt[value] != 0 {
					return fmt.Errorf("givens clash: %d stands twice in %s %d, at %s and %s",
						value, kind, house+1, g.cellName(seenAt[value]-1), g.cellName(cell))
				}
				seenAt[value] = cell + 1
			}
		}
	}
	return nil
}
