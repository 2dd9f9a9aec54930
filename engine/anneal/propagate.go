package anneal

import (
	"math/bits"
)

// valueSet holds value v in bit v-1.
type valueSet uint32

func (s valueSet) single() bool { return s&(s-1) == 0 }

// candidates holds the values that each cell of a grid can still take.
type candidates struct {
	order  int
	houses [][]int // the cells of each row, column and box
	cells  []valueSet
}

func newCandidates(g *Grid) *candidates {
	c := &candidates{order: g.order, cells: make([]valueSet, g.size())}
	for cell := range c.cells {
		if c.cells[cell] = c.allValues(); g.cells[cell] != 0 {
			c.cells[cell] = 1 << (g.cells[cell] - 1)
		}
	}
	for _, kind := range houseKinds {
		for house := range g.Side() {
			cells := make([]int, g.Side())
			for i := range cells {
				cells[i] = g.cellOf(kind, house, i)
			}
			c.houses = append(c.houses, cells)
		}
	}
	return c
}

func (c *candidates) allValues() valueSet { return 1<<(c.order*c.order) - 1 }

// propagate applies naked and hidden singles until neither finds more. It returns false if a cell
// is left with no value, or a value with no cell.
func (c *candidates) propagate() bool {
	for changed := true; changed; {
		changed = false
		for _, house := range c.houses {
			var placed, once, twice valueSet
			for _, cell := range house {
				values := c.cells[cell]
				if values.single() {
					if placed&values != 0 {
						return false
					}
					placed |= values
				}
				twice |= once & values
				once |= values
			}
			if once != c.allValues() {
				return false
			}
			for _, cell := range house {
				if c.cells[cell].single() {
					continue
				}
				values := c.cells[cell] &^ placed
				if hidden := values &^ twice; hidden != 0 {
					if values = hidden; !hidden.single() {
						return false
					}
				}
				if values == 0 {
					return false
				}
				changed = changed || values != c.cells[cell]
				c.cells[cell] = values
			}
		}
	}
	return true
}

func (s valueSet) first() uint8 { return uint8(bits.TrailingZeros32(uint32(s))) + 1 }
