package anneal

import (
	"math"
	"strings"
	"testing"
)

func TestParseNamesTheFault(t *testing.T) {
	blanks := func(count int) string { return strings.Repeat(" 0", count) }
	for text, want := range map[string]string{
		"":                                  "0 cells, need 16, 81, 256 or 625",
		blanks(1296):                        "1296 cells, need",
		"5" + blanks(15):                    "value 5 at r1c1 is out of range: a 4×4 grid takes 1 to 4",
		"0 257" + blanks(254):               "value 257 at r1c2 is out of range",
		"-1" + blanks(80):                   "value -1 at r1c1 is out of range",
		"99999999999999999999" + blanks(15): "at position 1 is out of range",
		"0 x" + blanks(14):                  `"x" at position 2 is not an integer`,
		"1 0 0 1" + blanks(12):              "1 stands twice in row 1, at r1c1 and r1c4",
		"2" + blanks(11) + " 2 0 0 0":       "2 stands twice in column 1, at r1c1 and r4c1",
		"0 0 3 0 0 0 0 3" + blanks(8):       "3 stands twice in box 2, at r1c3 and r2c4",
		impossible[1:]:                      "80 cells, need 81",
		"2" + impossible[1:]:                "2 stands twice in row 1",
		impossible + "\t7.2":                `"7.2" follows the puzzle`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestInstancesFollowTheRecipe(t *testing.T) {
	for order := MinOrder; order <= MaxOrder; order++ {
		for _, origin := range []Origin{Annealed, Root} {
			makeOne := func(fixed float64, seed uint64) Grid {
				g, err := Recipe{order, fixed, origin}.Instance(t.Context(), seed)
				if err != nil {
					t.Fatal(err)
				}
				return g
			}
			givens, distinct := 0, map[Grid]bool{}
			for seed := range uint64(10) {
				// One seed gives one solved grid, whatever is kept of it.
				g, full := makeOne(0.3, seed), makeOne(1, seed)
				if !solves(full, g) || mustParse(t, g.String()) != g {
					t.Fatalf("%s does not solve %s", full, g)
				}
				givens += g.size() - g.blanks()
				distinct[full] = true
			}
			cells := 10 * math.Pow(float64(order), 4)
			if math.Abs(float64(givens)-0.3*cells) > 4*math.Sqrt(0.21*cells) || len(distinct) < 7 || makeOne(0, 1) != (Grid{order: order}) {
				t.Errorf("order %d from %s: %d givens in %v cells, %d distinct grids", order, origin, givens, cells, len(distinct))
			}
		}
	}
	for _, recipe := range []Recipe{{Order: 1}, {Order: 6}, {Order: 3, Fixed: 1.01}, {Order: 3, Fixed: math.NaN()}, {Order: 3, Origin: Root + 1}} {
		if _, err := recipe.Instance(t.Context(), 1); err == nil {
			t.Errorf("%+v was accepted", recipe)
		}
	}
}
