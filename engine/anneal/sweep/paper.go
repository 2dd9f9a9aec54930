package sweep

import (
	_ "embed"
	"strings"
)

// PaperPoint is a point of Lewis's figures 4 to 6.
type PaperPoint struct {
	Fixed, Rate float64
	// Seconds is the mean time of the solved runs on a 2.66 GHz PC, or 0 where it was not read.
	Seconds float64
}

// Paper returns the paper's curve for an order, as read off its figure. There is none for order 2.
func Paper(order int) []PaperPoint {
	if order < 3 || order > 5 {
		return nil
	}
	read := map[int]struct{ rate, seconds [3]float64 }{ // by percent fixed; orders 3, 4 and 5
		0:  {[3]float64{1, 1, 1}, [3]float64{1.36, 25.7, 331}},
		10: {[3]float64{1, 1, 1}, [3]float64{1.14, 21.0, 226}},
		20: {[3]float64{1, 1, 1}, [3]float64{0.97, 16.9, 161}},
		30: {[3]float64{1, 1, 1}, [3]float64{0.75, 13.6, 149}},
		35: {[3]float64{1, 0.88, 0.92}, [3]float64{0.63, 13.5, 217}},
		40: {[3]float64{1, 0.75, 0.38}, [3]float64{0.50, 12.3, 219}},
		45: {[3]float64{1, 0.85, 0.31}, [3]float64{0.40, 9.6, 239}},
		50: {[3]float64{1, 0.99, 0.49}, [3]float64{0.26, 6.5, 91}},
		55: {[3]float64{1, 1, 1}, [3]float64{0.19, 4.2, 56}},
		60: {[3]float64{1, 1, 1}, [3]float64{0.09, 2.9, 28}},
	}
	var points []PaperPoint
	for i, fixed := range PaperFixed() {
		point := PaperPoint{Fixed: fixed, Rate: 1}
		if row, ok := read[5*i]; ok {
			point.Rate, point.Seconds = row.rate[order-3], row.seconds[order-3]
		}
		points = append(points, point)
	}
	return points
}

//go:embed recorded.csv
var recorded string

// Recorded returns the run that ships with the program. docs/annealing.md has its commands.
func Recorded() ([]Point, error) { return ReadCSV(strings.NewReader(recorded)) }
