package draw

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

type weight uint8

const (
	regular weight = iota
	bold
)

const (
	unitsPerEm  = 2048
	digitHeight = 0.69 // of an em
)

func (w weight) file() []byte {
	if w == bold {
		return liberationsansbold.TTF
	}
	return liberationsansregular.TTF
}

var fonts = sync.OnceValue(func() (parsed [2]*sfnt.Font) {
	for w := range parsed {
		f, err := sfnt.Parse(weight(w).file())
		if err != nil {
			panic("draw: the embedded font is damaged: " + err.Error())
		}
		parsed[w] = f
	}
	return parsed
})

// glyph finds a character in the font; 0 means that it has none. The errors of sfnt are about
// damaged fonts and glyphs out of range, which cannot happen here.
func (w weight) glyph(buffer *sfnt.Buffer, r rune) sfnt.GlyphIndex {
	index, _ := fonts()[w].GlyphIndex(buffer, r)
	return index
}

// advance is the width of a character in ems.
func (w weight) advance(buffer *sfnt.Buffer, r rune) float64 {
	units, _ := fonts()[w].GlyphAdvance(buffer, w.glyph(buffer, r), unitsPerEm, font.HintingNone)
	return float64(units) / unitsPerEm
}

func (p pen) width(text string) float64 {
	var buffer sfnt.Buffer
	ems := 0.0
	for _, r := range text {
		ems += p.weight.advance(&buffer, r)
	}
	return ems * p.size
}

type point struct{ x, y float64 }

// trace hands over the outline of text set at x, y, a piece at a time. TrueType outlines have
// moves, lines and quadratic curves only.
func (p pen) trace(x, y float64, text string, piece func(op sfnt.SegmentOp, a, b point)) {
	var buffer sfnt.Buffer
	scale := p.size / unitsPerEm
	place := func(at fixed.Point26_6) point { return point{x + float64(at.X)*scale, y + float64(at.Y)*scale} }
	for _, r := range text {
		segments, _ := fonts()[p.weight].LoadGlyph(&buffer, p.weight.glyph(&buffer, r), unitsPerEm, nil)
		for _, s := range segments {
			piece(s.Op, place(s.Args[0]), place(s.Args[1]))
		}
		x += p.weight.advance(&buffer, r) * p.size
	}
}

// Printable reports the first character of text that cannot be set. The font covers the Latin,
// Greek and Cyrillic scripts. Text that is drawn all the same shows "?" for such a character.
func Printable(text string) error {
	var buffer sfnt.Buffer
	for _, r := range tidy(text) {
		if !settable(&buffer, r) {
			return fmt.Errorf("the print font has no %q: it covers the Latin, Greek and Cyrillic scripts", r)
		}
	}
	return nil
}

// settable leaves out Hebrew, which the font has but which would run the wrong way, and what lies
// beyond 16 bits, which the PDF library cannot encode.
func settable(buffer *sfnt.Buffer, r rune) bool {
	return r < 0xfff0 && !unicode.Is(unicode.Hebrew, r) &&
		regular.glyph(buffer, r) != 0 && bold.glyph(buffer, r) != 0
}

func tidy(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// clean makes anybody's text fit to set on one line.
func clean(text string) string {
	var buffer sfnt.Buffer
	return strings.Map(func(r rune) rune {
		if settable(&buffer, r) {
			return r
		}
		return '?'
	}, tidy(text))
}

// fit cleans text and makes it no wider than width: first by smaller type, then by cutting it short.
func (p pen) fit(text string, width float64) (pen, string) {
	const smallest = 0.65
	text = clean(text)
	natural := p.width(text)
	if natural <= width {
		return p, text
	}
	if natural*smallest <= width {
		p.size *= width / natural
		return p, text
	}
	p.size *= smallest
	kept := []rune(text)
	for len(kept) > 0 && p.width(string(kept)+"…") > width {
		kept = kept[:len(kept)-1]
	}
	return p, string(kept) + "…"
}

// writeLeft sets text from x rightwards in at most width, and returns the width that it took.
func writeLeft(c canvas, x, y, width float64, p pen, text string) float64 {
	p, text = p.fit(text, width)
	c.write(x, y, p, text)
	return p.width(text)
}

// writeRight is writeLeft for text that ends at x.
func writeRight(c canvas, x, y, width float64, p pen, text string) float64 {
	p, text = p.fit(text, width)
	taken := p.width(text)
	c.write(x-taken, y, p, text)
	return taken
}

// wrap breaks text between words into at most limit lines. The last takes all that is left.
func (p pen) wrap(text string, width float64, limit int) []string {
	var lines []string
	for _, word := range strings.Fields(clean(text)) {
		last := len(lines) - 1
		if last >= 0 && (len(lines) == limit || p.width(lines[last]+" "+word) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
