package anneal

import (
	"context"
	"fmt"
	"math/rand/v2"
)

// Origin is where the solved grid under an instance comes from.
type Origin uint8

const (
	// Annealed grids come from annealing an empty grid, as in the paper's plots.
	Annealed Origin = iota
	// Root is the one grid in which every row is the first row, shifted.
	Root
)

func (o Origin) String() string { return [...]string{"annealed", "root"}[o] }

// ParseOrigin reads what String writes.
func ParseOrigin(name string) (Origin, error) {
	for _, origin := range []Origin{Annealed, Root} {
		if name == origin.String() {
			return origin, nil
		}
	}
	return 0, fmt.Errorf("unknown origin %q: use annealed or root", name)
}

// Recipe describes a family of instances.
type Recipe struct {
	Order int
	// Fixed is the chance, from 0 to 1, that a cell is given: the paper's p.
	Fixed  float64
	Origin Origin
}

// Validate says what is wrong with the recipe, or returns nil.
func (r Recipe) Validate() error {
	if !(r.Fixed >= 0 && r.Fixed <= 1) {
		return fmt.Errorf("the share of fixed cells is %v: it must be from 0 to 1", r.Fixed)
	}
	if r.Origin > Root {
		return fmt.Errorf("unknown origin number %d", uint8(r.Origin))
	}
	return checkOrder(r.Order)
}

// Instance shuffles a solved grid and keeps each cell with probability Fixed. The result has at
// least one solution, and may have many.
func (r Recipe) Instance(ctx context.Context, seed uint64) (Grid, error) {
	if err := r.Validate(); err != nil {
		return Grid{}, err
	}
	rng := newRandom(seed)
	solved, err := rootSolution(r.Order), ctx.Err()
	if r.Origin == Annealed {
		solved, err = annealedSolution(ctx, r.Order, rng)
	}
	if err != nil {
		return Grid{}, err
	}
	instance, side := Grid{order: r.Order}, solved.Side()
	rows, columns := shuffledLines(r.Order, rng), shuffledLines(r.Order, rng)
	for cell := range solved.size() {
		if rng.Float64() < r.Fixed {
			instance.cells[cell] = solved.cells[rows[cell/side]*side+columns[cell%side]]
		}
	}
	return instance, nil
}

func rootSolution(n int) Grid {
	g, side := Grid{order: n}, n*n
	for cell := range g.size() {
		row, column := cell/side, cell%side
		g.cells[cell] = uint8((n*(row%n)+row/n+column)%side + 1)
	}
	return g
}

// annealedSolution starts cold: an empty grid has no traps to melt, so the paper's schedule would
// spend nearly all its moves on cooling.
func annealedSolution(ctx context.Context, order int, rng *rand.Rand) (Grid, error) {
	for {
		result, err := Lewis(ctx, Grid{order: order}, Options{Seed: rng.Uint64(), FirstTemperature: 0.2})
		if err != nil || result.Solved {
			return result.Grid, err
		}
	}
}

// shuffledLines permutes the bands, and the lines within each band.
func shuffledLines(n int, rng *rand.Rand) []int {
	lines := make([]int, 0, n*n)
	for _, band := range rng.Perm(n) {
		for _, line := range rng.Perm(n) {
			lines = append(lines, band*n+line)
		}
	}
	return lines
}
