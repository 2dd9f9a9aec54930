package templates

import (
	"math"
	"strconv"
)

// chartBar is one value of a chart, and a link to what it counts.
type chartBar struct {
	Label string // on the axis; may be empty
	Title string // the bar in words
	Class string // picks its colour
	URL   string
	Value int64
}

// Charts give their widths as percentages and their heights in pixels, so that they fit any screen
// without scaling their text.
func percent(part, whole float64) string {
	return strconv.FormatFloat(math.Round(10000*part/whole)/100, 'f', -1, 64) + "%"
}

func tallest(bars []chartBar) float64 {
	var most int64 = 1
	for _, bar := range bars {
		most = max(most, bar.Value)
	}
	return float64(most)
}

// rowChart is bars that run across, one to a line, for the "row-chart" partial.
type rowChart []chartBar

type chartRow struct {
	chartBar
	Width string
}

// Rows measures the bars. One that is not zero is never too short to see.
func (bars rowChart) Rows() []chartRow {
	rows, most := make([]chartRow, len(bars)), tallest(bars)
	for i, bar := range bars {
		rows[i] = chartRow{bar, "0"}
		if bar.Value > 0 {
			rows[i].Width = percent(max(float64(bar.Value), most/150), most)
		}
	}
	return rows
}

// columnChart is upright bars side by side, for the "column-chart" partial.
type columnChart struct {
	Label  string
	Height int
	Bars   []chartBar
	// Logarithmic gives each power of ten the same height, so that rare values show beside common ones.
	Logarithmic bool
	// Glance keeps its links out of the way of the Tab key, where the page has another way to them.
	Glance bool
	// Top is the least value that the full height stands for.
	Top float64
}

type chartColumn struct {
	chartBar
	X, Middle, Slot, Width string
	Y, Height              int
}

type chartLine struct {
	Label string
	Y     int
}

func (c columnChart) heightOf(value, most float64) int {
	if value == 0 {
		return 0
	}
	share := value / most
	if c.Logarithmic {
		share = math.Log(2*value) / math.Log(2*most)
	}
	return max(2, int(share*float64(c.Height)))
}

// Columns places the bars.
func (c columnChart) Columns() []chartColumn {
	columns, most, count := make([]chartColumn, len(c.Bars)), max(tallest(c.Bars), c.Top), float64(len(c.Bars))
	for i, bar := range c.Bars {
		height := c.heightOf(float64(bar.Value), most)
		columns[i] = chartColumn{
			chartBar: bar,
			X:        percent(float64(i), count),
			Middle:   percent(float64(i)+0.4, count),
			Slot:     percent(1, count),
			Width:    percent(0.8, count),
			Y:        c.Height - height,
			Height:   height,
		}
	}
	return columns
}

// Lines marks the powers of ten of a logarithmic chart.
func (c columnChart) Lines() []chartLine {
	var lines []chartLine
	most := max(tallest(c.Bars), c.Top)
	for i, label := range []string{"1", "10", "100", "1k", "10k", "100k", "1M", "10M"} {
		if value := math.Pow10(i); c.Logarithmic && value <= most {
			lines = append(lines, chartLine{label, c.Height - c.heightOf(value, most)})
		}
	}
	return lines
}
