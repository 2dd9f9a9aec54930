// Package draw makes the files that leave the site: a grid as SVG or PNG, a preview image for
// sharing, and vector PDFs. All of them draw a grid by the same code, in one embedded font, so a
// puzzle looks the same everywhere and the same input always gives the same bytes.
package draw

import (
	"image/color"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Levels is the length of the scale on which Puzzle.Rank is shown.
const Levels = 6

// Puzzle is a grid and the words that go with it.
type Puzzle struct {
	Givens   sudoku.Grid
	Solution sudoku.Grid
	Name     string // "No. 4", "Sunday 31 January 2027"
	Level    string // "Hard"; empty if it has no grade
	Rank     int    // the level as 1 to Levels; 0 if it has no grade
	Note     string // small print, such as the id
}

// Side says which of a puzzle's two grids to draw.
type Side bool

// The sides of a puzzle.
const (
	Question Side = false
	Answer   Side = true
)

// Print uses neutral tones only, which come out of any printer or press as they look on screen.
var (
	white = color.RGBA{255, 255, 255, 255}
	black = color.RGBA{0, 0, 0, 255}
	grey  = color.RGBA{96, 96, 96, 255}
	rule  = color.RGBA{140, 140, 140, 255}
	shade = color.RGBA{232, 232, 232, 255}
)

// box is a rectangle, measured from the top left corner of the canvas.
type box struct{ x, y, width, height float64 }

// pen is a way of writing. Its size is the font's em, in the canvas's unit.
type pen struct {
	weight weight
	size   float64
	colour color.RGBA
}

// canvas is what each file format provides.
type canvas interface {
	fill(b box, colour color.RGBA)
	// write sets text with the left end of its baseline at x, y.
	write(x, y float64, p pen, text string)
}

// gridStyle gives sizes as fractions of a cell.
type gridStyle struct {
	thin, thick, digit float64
	given              weight
}

var (
	plainGrid = gridStyle{thin: 0.016, thick: 0.06, digit: 0.62, given: regular}
	heavyGrid = gridStyle{thin: 0.028, thick: 0.08, digit: 0.8, given: bold}
)

// drawGrid fills the square at x, y, outer border included. In an answer the givens are bold and
// shaded, so that a reader finds their place.
func drawGrid(c canvas, x, y, size float64, p *Puzzle, side Side, style gridStyle) {
	cell := size / (9 + style.thick)
	thin, thick := style.thin*cell, style.thick*cell
	left, top := x+thick/2, y+thick/2

	for i := range sudoku.Cell(sudoku.Cells) {
		at := box{left + float64(i.Column())*cell, top + float64(i.Row())*cell, cell, cell}
		digit, ink := p.Givens[i], pen{style.given, style.digit * cell, black}
		switch {
		case side == Answer && digit != 0:
			c.fill(at, shade)
			ink.weight = bold
		case side == Answer:
			digit, ink.weight = p.Solution[i], regular
		}
		if digit != 0 {
			text := string('0' + rune(digit))
			c.write(at.x+(cell-ink.width(text))/2, at.y+(cell+digitHeight*ink.size)/2, ink, text)
		}
	}

	lines := func(step int, width float64, colour color.RGBA) {
		for i := 0; i <= 9; i += step {
			offset := float64(i)*cell - width/2
			c.fill(box{left + offset, y, width, size}, colour)
			c.fill(box{x, top + offset, size, width}, colour)
		}
	}
	lines(1, thin, rule)
	lines(3, thick, black)
}

// drawRank shows a level as a row of squares standing on y, with as many filled as its rank.
func drawRank(c canvas, x, y, side float64, rank int, filled, empty color.RGBA) {
	for i := range Levels {
		colour := empty
		if i < rank {
			colour = filled
		}
		c.fill(box{x + float64(i)*side*rankPitch, y - side, side, side}, colour)
	}
}

const rankPitch = 1.35

func rankWidth(side float64) float64 { return side * (rankPitch*(Levels-1) + 1) }
