package plot

import (
	"fmt"

	"github.com/sudokudb/sudokudb/engine/anneal"
	"github.com/sudokudb/sudokudb/engine/anneal/sweep"
)

// paperSpeed is roughly the moves a second of the paper's machine, by its figure 3.
const paperSpeed = 1e6

// Sweep returns, for each order that has points, a plot of success and one of mean moves, each
// over the paper's curve. The points must be sorted by sweep.Compare.
func Sweep(points []sweep.Point) (orders [][]Plot) {
	for order := anneal.MinOrder; order <= anneal.MaxOrder; order++ {
		rates := line{name: "Ours, 95% interval", colour: blue, dots: true}
		moves := line{name: "Ours", colour: blue, dots: true}
		for _, p := range points {
			if p.Order == order {
				rates.points = append(rates.points, point{p.Fixed, p.Rate(), p.Low, p.High})
			}
			if p.Order == order && p.Solved > 0 {
				moves.points = append(moves.points, point{x: p.Fixed, y: p.MeanMoves})
			}
		}
		if len(rates.points) == 0 {
			continue
		}
		paperRates := line{name: "Lewis (2007)", colour: orange, dashed: true}
		paperMoves := line{name: "Lewis, at 1M moves a second", colour: orange, dashed: true}
		for _, p := range sweep.Paper(order) {
			paperRates.points = append(paperRates.points, point{x: p.Fixed, y: p.Rate})
			if p.Seconds > 0 {
				paperMoves.points = append(paperMoves.points, point{x: p.Fixed, y: p.Seconds * paperSpeed})
			}
		}
		size, fixed := fmt.Sprintf("%d×%[1]d: ", order*order), axis{name: "share of cells fixed", most: 1, format: short}
		success := newPlot(size+"runs solved", fixed, paperRates, rates)
		success.y = axis{most: 1, format: func(rate float64) string { return fmt.Sprintf("%.0f%%", 100*rate) }}
		orders = append(orders, []Plot{success, newPlot(size+"mean moves of a solved run", fixed, paperMoves, moves)})
	}
	return orders
}

// Run returns plots of a run's cost and of its temperature, with its reheats marked.
func Run(trace []anneal.Progress) []Plot {
	costs, temperatures := line{name: "Cost", colour: blue}, line{name: "Temperature", colour: orange}
	moves := axis{name: "moves", format: short}
	var reheats []float64
	for _, p := range trace {
		moves.most = float64(p.Moves)
		costs.points = append(costs.points, point{x: moves.most, y: float64(p.Cost)})
		temperatures.points = append(temperatures.points, point{x: moves.most, y: p.Temperature})
		if p.Reheated {
			reheats = append(reheats, moves.most)
		}
	}
	plots := []Plot{newPlot("Cost", moves, costs), newPlot("Temperature", moves, temperatures)}
	for i := range plots {
		plots[i].marks, plots[i].marksName = reheats, "Reheat"
	}
	return plots
}

// newPlot leaves out the lines that have no points, and fits the y axis to the rest.
func newPlot(title string, x axis, lines ...line) Plot {
	p := Plot{title: title, x: x, y: axis{format: short}}
	for _, l := range lines {
		if len(l.points) > 0 {
			p.lines = append(p.lines, l)
		}
		for _, at := range l.points {
			p.y.most = max(p.y.most, at.y)
		}
	}
	return p
}
