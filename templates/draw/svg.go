package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"

	"golang.org/x/image/font/sfnt"
)

// SVG draws one side of a puzzle, edge to edge. Digits are outlines, so a layout program needs no
// font. The description holds the grid as text.
func SVG(p Puzzle, side Side) []byte {
	const size = 900
	title, grid := p.Name, p.Givens
	if side == Answer {
		title, grid = p.Name+": solution", p.Solution
	}
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" width="%[2]d" height="%[2]d" role="img">`, size, size/2)
	c.WriteString("\n<title>")
	_ = xml.EscapeText(&c, []byte(title)) // a buffer cannot fail
	fmt.Fprintf(&c, "</title>\n<desc>%s</desc>\n", grid)
	c.fill(box{0, 0, size, size}, white)
	drawGrid(&c, 0, 0, size, &p, side, plainGrid)
	c.WriteString("</svg>\n")
	return c.Bytes()
}

type svgCanvas struct{ bytes.Buffer }

func (c *svgCanvas) fill(b box, colour color.RGBA) {
	fmt.Fprintf(c, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`+"\n", b.x, b.y, b.width, b.height, hex(colour))
}

func (c *svgCanvas) write(x, y float64, p pen, text string) {
	fmt.Fprintf(c, `<path fill="%s" d="`, hex(p.colour))
	p.trace(x, y, text, func(op sfnt.SegmentOp, a, b point) {
		switch op {
		case sfnt.SegmentOpMoveTo:
			fmt.Fprintf(c, "M%.1f %.1f", a.x, a.y)
		case sfnt.SegmentOpLineTo:
			fmt.Fprintf(c, "L%.1f %.1f", a.x, a.y)
		default:
			fmt.Fprintf(c, "Q%.1f %.1f %.1f %.1f", a.x, a.y, b.x, b.y)
		}
	})
	c.WriteString("\"/>\n")
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
