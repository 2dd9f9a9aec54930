package draw

import (
	"fmt"
	"slices"
)

// MaxDeskDays is the longest range that one PDF for the print desk covers.
const MaxDeskDays = 366

// DeskDay is what a newspaper prints on one date.
type DeskDay struct {
	// Puzzle has no givens if the date has none. Its Note then says why, in the grid's place.
	Puzzle Puzzle
	// Previous is the puzzle whose solution stands beside it, if there is one.
	Previous *Puzzle
}

// DeskPDF sets a range of dates, two to a page, each day's puzzle beside the solution of the one before.
func DeskPDF(title, subtitle string, days []DeskDay, paper Paper) ([]byte, error) {
	if len(days) == 0 || len(days) > MaxDeskDays {
		return nil, fmt.Errorf("a range covers 1 to %d days, not %d", MaxDeskDays, len(days))
	}
	const perPage = 2
	d := newDocument(paper, title)
	question := figure{Question, plainGrid, 12 * typePoint}
	answer := figure{Answer, plainGrid, 9 * typePoint}
	for page := range slices.Chunk(days, perPage) {
		area := d.addPage(subtitle, "", 1)
		height := area.height / perPage
		size := min(area.width*0.6, height-question.above()-question.below()-5)
		small := min(area.width-size-gutter, size*0.62)
		for i, day := range page {
			y := area.y + float64(i)*height + question.above() + 1
			if day.Puzzle.Givens.Givens() > 0 {
				question.draw(d, area.x, y, size, &day.Puzzle)
			} else {
				drawGap(d, box{area.x, y, size, size}, question.caption, &day.Puzzle)
			}
			if day.Previous != nil {
				x, top := area.x+area.width-small, y+size-small
				d.write(x, top-answer.above()-1.5, pen{regular, answer.caption, grey}, "Solution for")
				answer.draw(d, x, top, small, day.Previous)
			}
		}
	}
	return d.bytes()
}

// drawGap makes a date without a puzzle hard to miss.
func drawGap(c canvas, at box, caption float64, p *Puzzle) {
	writeLeft(c, at.x, at.y-caption*0.55, at.width, pen{bold, caption, black}, p.Name)
	c.fill(at, shade)
	ink, text := pen{bold, caption * 1.3, black}.fit(p.Note, at.width-gutter)
	c.write(at.x+(at.width-ink.width(text))/2, at.y+at.height/2, ink, text)
}
