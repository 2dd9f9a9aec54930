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
	// The sets of a house's cells add up to their union unless a digit stands twice, when they add
	// up to more. So there is no clash if the unions of rows, of columns and of boxes each add up
	// to the sum of all cells. A word holds a set, or a sum of sets, for each stack:
	//
	//	│ third stack │ second stack │ first stack │
	//	 62         42 41          21 20          0
	const stack, mask = 21, 1<<21 - 1
	var cells, rows, boxes, left, middle, right uint64
	for band := range 3 {
		var box uint64
		for row := range 3 {
			d := (*[9]Digit)(g[band*27+row*9:])
			x := stackSets[0][d[0]&15] | stackSets[1][d[3]&15] | stackSets[2][d[6]&15]
			y := stackSets[0][d[1]&15] | stackSets[1][d[4]&15] | stackSets[2][d[7]&15]
			z := stackSets[0][d[2]&15] | stackSets[1][d[5]&15] | stackSets[2][d[8]&15]
			left, middle, right = left|x, middle|y, right|z
			cells += x + y + z
			x |= y | z
			box |= x
			rows += (x | x>>stack | x>>(2*stack)) & mask
		}
		boxes += box
	}
	return boxes != cells || left+middle+right != cells || rows != (cells+cells>>stack+cells>>(2*stack))&mask
}

// stackSets holds each digit's set in the place of each stack.
var stackSets = func() (table [3][16]uint64) {
	for stack := range table {
		for d := range Digit(10) {
			table[stack][d] = uint64(d.Set()) << (21 * stack)
		}
	}
	return table
}()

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
