package draw

import (
	"bytes"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
)

// Paper is a size of sheet. The zero value is A4.
type Paper uint8

// The sizes of paper.
const (
	A4 Paper = iota
	Letter
)

// ParsePaper reads "a4" or "letter".
func ParsePaper(name string) (Paper, error) {
	switch strings.ToLower(name) {
	case "a4":
		return A4, nil
	case "letter":
		return Letter, nil
	}
	return A4, fmt.Errorf("unknown paper %q: use a4 or letter", name)
}

// Lengths in a PDF are millimetres.
const (
	typePoint  = 25.4 / 72
	pageMargin = 16
	gutter     = 10
)

var fontStyles = [...]string{regular: "", bold: "B"}

type document struct {
	pdf           *fpdf.Fpdf
	width, height float64
	title         string
}

func newDocument(paper Paper, title string) *document {
	size := fpdf.SizeType{Wd: 210, Ht: 297}
	if paper == Letter {
		size = fpdf.SizeType{Wd: 215.9, Ht: 279.4}
	}
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: size})
	for w, style := range fontStyles {
		// The library pads tables in place, so each document gets a copy of its own.
		pdf.AddUTF8FontFromBytes("sans", style, bytes.Clone(weight(w).file()))
	}
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetTitle(clean(title), true)
	pdf.SetCreator("sudokudb", true)
	// A fixed date and order give the same bytes each time, and so the same ETag.
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.SetCatalogSort(true)
	return &document{pdf, size.Wd, size.Ht, title}
}

func (d *document) fill(b box, colour color.RGBA) {
	d.pdf.SetFillColor(int(colour.R), int(colour.G), int(colour.B))
	d.pdf.Rect(b.x, b.y, b.width, b.height, "F")
}

func (d *document) write(x, y float64, p pen, text string) {
	if text == "" {
		return
	}
	d.pdf.SetFont("sans", fontStyles[p.weight], p.size/typePoint)
	d.pdf.SetTextColor(int(p.colour.R), int(p.colour.G), int(p.colour.B))
	d.pdf.Text(x, y, text)
}

// addPage starts a page with the title and a section's name above and a footer below, and returns
// the room between them. scale enlarges the type.
func (d *document) addPage(section, footer string, scale float64) box {
	d.pdf.AddPage()
	width, right := d.width-2*pageMargin, d.width-pageMargin
	const baseline = pageMargin + 4
	taken := writeRight(d, right, baseline, width/2, pen{regular, 11 * typePoint * scale, grey}, section)
	writeLeft(d, pageMargin, baseline, width-taken-4, pen{bold, 17 * typePoint * scale, black}, d.title)
	d.fill(box{pageMargin, baseline + 3, width, 0.35}, black)

	small, foot := pen{regular, 8 * typePoint * scale, grey}, d.height-pageMargin+4
	writeLeft(d, pageMargin, foot, width-15, small, footer)
	writeRight(d, right, foot, 15, small, strconv.Itoa(d.pdf.PageNo()))
	const top = baseline + 10
	return box{pageMargin, top, width, foot - 7 - top}
}

func (d *document) bytes() ([]byte, error) {
	var out bytes.Buffer
	if err := d.pdf.Output(&out); err != nil {
		return nil, fmt.Errorf("writing a PDF: %w", err)
	}
	return out.Bytes(), nil
}

// figure is a grid with a caption above it and, on the question's side, small print below.
type figure struct {
	side    Side
	style   gridStyle
	caption float64 // size of type
}

func (f figure) above() float64 { return f.caption * 1.3 }

func (f figure) below() float64 {
	if f.side == Answer {
		return 0
	}
	return f.caption * 1.1
}

// draw puts the grid's top left corner at x, y.
func (f figure) draw(c canvas, x, y, size float64, p *Puzzle) {
	baseline, room := y-f.caption*0.55, size
	if p.Rank > 0 && f.side == Question {
		pip := f.caption * 0.5
		drawRank(c, x+size-rankWidth(pip), baseline, pip, p.Rank, black, color.RGBA{205, 205, 205, 255})
		room -= rankWidth(pip) + pip
		room -= writeRight(c, x+room, baseline, room/2, pen{regular, f.caption * 0.9, black}, p.Level) + pip
	}
	writeLeft(c, x, baseline, room, pen{bold, f.caption, black}, p.Name)
	drawGrid(c, x, y, size, p, f.side, f.style)
	if f.side == Question {
		writeRight(c, x+size, y+size+f.below()*0.9, size, pen{regular, f.caption * 0.65, grey}, p.Note)
	}
}
