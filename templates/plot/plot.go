// Package plot draws the charts of the annealing experiment as SVG, for pages and for files.
package plot

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"strings"
)

// The size of a plot, and the edges of its data area. Text takes the page's colour, and the lines'
// colours stand out on both light and dark.
const (
	width, height            = 380, 290
	left, right, top, bottom = 46, 364, 56, 246

	blue, orange, grey = "#2f7ed8", "#cf6a12", "#858585"
)

// Plot is a line chart whose axes start at 0.
type Plot struct {
	title string
	x, y  axis
	lines []line
	// marks are places on the x axis where something happened.
	marks     []float64
	marksName string
}

type axis struct {
	name   string
	most   float64
	format func(float64) string
}

type line struct {
	name, colour string
	dashed, dots bool
	points       []point
}

// point has an interval unless low and high are equal.
type point struct{ x, y, low, high float64 }

// ticks returns a round step that takes at most five to cover the axis, and where the axis ends.
func (a axis) ticks() (step, end float64) {
	most := a.most
	if most <= 0 {
		most = 1
	}
	power := math.Pow(10, math.Floor(math.Log10(most/5)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step = factor * power; most <= 5.000001*step {
			break
		}
	}
	return step, step * math.Ceil(most/step-1e-6)
}

// SVG returns the plot as an element of a page. For scripts, data-area gives the edges of the data
// area and the value at which the x axis ends.
func (p Plot) SVG() template.HTML {
	_, end := p.x.ticks()
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg class="plot" viewBox="0 0 %d %d" role="img" aria-label="%s, against %s" data-area="%d %d %d %d %g">`,
		width, height, html.EscapeString(p.title), html.EscapeString(p.x.name), left, right, top, bottom, end)
	p.draw(&svg)
	return template.HTML(svg.String() + "</svg>")
}

// Sheet returns an SVG file with a column for each group of plots.
func Sheet(columns [][]Plot) string {
	rows := 1
	for _, column := range columns {
		rows = max(rows, len(column))
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" color="#222" font-family="sans-serif">`+
		"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", max(len(columns), 1)*width, rows*height)
	for i, column := range columns {
		for j, p := range column {
			fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`, i*width, j*height)
			p.draw(&svg)
			svg.WriteString("</g>\n")
		}
	}
	return svg.String() + "</svg>\n"
}

func (p Plot) draw(svg *strings.Builder) {
	xStep, xEnd := p.x.ticks()
	yStep, yEnd := p.y.ticks()
	x := func(value float64) float64 { return left + (right-left)*value/xEnd }
	y := func(value float64) float64 { return bottom - (bottom-top)*value/yEnd }

	svg.WriteString(`<g fill="currentColor" font-size="12">`)
	text(svg, left, 20, `font-size="14" font-weight="600"`, p.title)
	text(svg, (left+right)/2, height-8, `text-anchor="middle"`, p.x.name)
	for i := range int(math.Round(xEnd/xStep)) + 1 {
		text(svg, x(float64(i)*xStep), bottom+17, `text-anchor="middle"`, p.x.format(float64(i)*xStep))
	}
	for i := range int(math.Round(yEnd/yStep)) + 1 {
		value := float64(i) * yStep
		text(svg, left-6, y(value)+4, `text-anchor="end"`, p.y.format(value))
		fmt.Fprintf(svg, `<path d="M%d %.1fH%d" stroke="currentColor" opacity=".15"/>`, left, y(value), right)
	}
	p.drawLegend(svg)
	svg.WriteString("</g>")

	for _, mark := range p.marks {
		fmt.Fprintf(svg, `<path class="mark" d="M%.1f %dV%d" %s/>`, x(mark), top, bottom, p.markLine().stroke())
	}
	for _, l := range p.lines {
		fmt.Fprintf(svg, `<polyline fill="none" stroke-linejoin="round" %s points="`, l.stroke())
		for _, at := range l.points {
			fmt.Fprintf(svg, "%.1f,%.1f ", x(at.x), y(at.y))
		}
		svg.WriteString(`"/>`)
		for _, at := range l.points {
			if at.low != at.high {
				fmt.Fprintf(svg, `<path d="M%.1f %.1fh6m-3 0V%.1fm-3 0h6" fill="none" stroke="%s"/>`, x(at.x)-3, y(at.low), y(at.high), l.colour)
			}
			if l.dots {
				fmt.Fprintf(svg, `<circle cx="%.1f" cy="%.1f" r="2.4" fill="%s"/>`, x(at.x), y(at.y), l.colour)
			}
		}
	}
}

func (p Plot) markLine() line { return line{name: p.marksName, colour: grey, dashed: true} }

func (p Plot) drawLegend(svg *strings.Builder) {
	const sample, letter = 20, 6.2 // widths
	entries := p.lines
	if len(p.marks) > 0 {
		entries = append([]line{p.markLine()}, entries...)
	}
	at := float64(left)
	for i := len(entries) - 1; i >= 0; i-- { // the line drawn last is on top, and is named first
		fmt.Fprintf(svg, `<path d="M%.1f 37h%d" %s/>`, at, sample, entries[i].stroke())
		text(svg, at+sample+5, 41, `text-anchor="start"`, entries[i].name)
		at += sample + 20 + letter*float64(len(entries[i].name))
	}
}

func (l line) stroke() string {
	if l.dashed {
		return `stroke="` + l.colour + `" stroke-width="1.5" stroke-dasharray="5 3"`
	}
	return `stroke="` + l.colour + `" stroke-width="1.5"`
}

func text(svg *strings.Builder, x, y float64, attributes, words string) {
	fmt.Fprintf(svg, `<text x="%.1f" y="%.1f" %s>%s</text>`, x, y, attributes, html.EscapeString(words))
}

// short writes 2,500,000 as 2.5M.
func short(value float64) string {
	switch {
	case value >= 1e9:
		return fmt.Sprintf("%.3gG", value/1e9)
	case value >= 1e6:
		return fmt.Sprintf("%.3gM", value/1e6)
	case value >= 1e3:
		return fmt.Sprintf("%.3gk", value/1e3)
	default:
		return fmt.Sprintf("%.3g", value)
	}
}
