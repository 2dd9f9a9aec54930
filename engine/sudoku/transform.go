package sudoku

import "math/rand/v2"

// Transform turns a grid into an isomorph: it transposes if asked, then reorders rows and columns
// (keeping bands and stacks together), then relabels digits. The zero value is not valid: start
// from Identity.
type Transform struct {
	Transpose bool
	// Row i of the result is row Rows[i] of the (transposed) grid, counting from 0.
	Rows [9]uint8
	// Column i of the result is column Columns[i] of the (transposed) grid.
	Columns [9]uint8
	// Digit d becomes Digits[d]. Digits[0] is 0, and the rest is a permutation of 1 to 9.
	Digits [10]Digit
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	lines := [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8}
	return Transform{Rows: lines, Columns: lines, Digits: [10]Digit{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}
}

// RandomTransform draws one of all transforms, each with the same chance.
func RandomTransform(rng *rand.Rand) Transform {
	t := Transform{Transpose: rng.IntN(2) == 1, Rows: randomLines(rng), Columns: randomLines(rng)}
	for from, to := range rng.Perm(9) {
		t.Digits[from+1] = Digit(to + 1)
	}
	return t
}

func randomLines(rng *rand.Rand) (lines [9]uint8) {
	for i, band := range rng.Perm(3) {
		for j, line := range rng.Perm(3) {
			lines[i*3+j] = uint8(band*3 + line)
		}
	}
	return lines
}

// Apply returns the transformed grid.
func (t Transform) Apply(g Grid) Grid {
	var result Grid
	for c := range Cell(Cells) {
		result[c] = t.Digits[g[t.Source(c)]]
	}
	return result
}

// Source returns the cell of the original grid whose digit ends in cell c of the result.
func (t *Transform) Source(c Cell) Cell {
	row, column := int(t.Rows[c.Row()]), int(t.Columns[c.Column()])
	if t.Transpose {
		return CellAt(column, row)
	}
	return CellAt(row, column)
}

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	inverse := Transform{Transpose: t.Transpose}
	for i := range uint8(9) {
		inverse.Rows[t.Rows[i]] = i
		inverse.Columns[t.Columns[i]] = i
		inverse.Digits[t.Digits[i+1]] = Digit(i + 1)
	}
	if t.Transpose {
		inverse.Rows, inverse.Columns = inverse.Columns, inverse.Rows
	}
	return inverse
}

// Then returns the transform that applies t and then next.
func (t Transform) Then(next Transform) Transform {
	rows, columns := t.Rows, t.Columns
	if next.Transpose {
		rows, columns = columns, rows
	}
	both := Transform{Transpose: t.Transpose != next.Transpose}
	for i := range 9 {
		both.Rows[i] = rows[next.Rows[i]]
		both.Columns[i] = columns[next.Columns[i]]
		both.Digits[i+1] = next.Digits[t.Digits[i+1]]
	}
	return both
}
