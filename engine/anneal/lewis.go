package anneal

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"
)

// The defaults of Options.
const (
	DefaultCooling     = 0.99
	DefaultPatience    = 20
	DefaultSampleMoves = 100
	DefaultMaxMoves    = 1_000_000_000
)

// Options are the annealer's parameters. A zero field takes the paper's value.
type Options struct {
	// Seed decides the whole run: the same seed, grid and options give the same moves.
	Seed uint64
	// MaxMoves ends the run unsolved. Refused moves count, and so does the temperature sample.
	MaxMoves int64
	// MaxTime ends the run unsolved too. By default there is no such limit.
	MaxTime time.Duration

	// Cooling multiplies the temperature after each chain.
	Cooling float64
	// ChainLength is the number of moves at each temperature: by default (free cells)².
	ChainLength int
	// Patience is how many chains in a row may end no lower than they began before a reheat.
	Patience int
	// FirstTemperature is by default the standard deviation of the cost over SampleMoves moves.
	FirstTemperature float64
	SampleMoves      int

	// Observe, if set, is called at the start, after each chain and after each reheat.
	Observe func(Progress)
}

// Validate says what is wrong with the options, or returns nil.
func (o Options) Validate() error {
	switch {
	case o.MaxMoves < 0 || o.MaxTime < 0:
		return errors.New("the limits on moves and time cannot be negative")
	case !(o.Cooling >= 0 && o.Cooling < 1):
		return errors.New("the cooling factor must lie between 0 and 1")
	case o.ChainLength < 0 || o.Patience < 0 || o.SampleMoves < 0:
		return errors.New("chain length, patience and sample moves cannot be negative")
	case !(o.FirstTemperature >= 0) || math.IsInf(o.FirstTemperature, 0):
		return errors.New("the first temperature must be a positive number")
	}
	return nil
}

func (o Options) withTimeLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.MaxTime == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, o.MaxTime)
}

// Progress is a moment of a run.
type Progress struct {
	Moves int64
	// Cost is the number of values absent from each row and each column, added up.
	Cost        int
	Temperature float64
	// Reheated marks the first moment after a reheat.
	Reheated bool
	// Grid is the full grid as it stands. Unlike any other Grid, its rows and columns may clash.
	Grid Grid
}

// Result is how a run ended. A run that is not Solved says nothing of whether a solution exists.
type Result struct {
	Solved bool
	// Grid is the solution, or the givens if none was found.
	Grid    Grid
	Moves   int64
	Reheats int
}

// Lewis anneals a grid until it is solved or a limit is reached. It fails if the options are wrong
// or the context ends.
func Lewis(ctx context.Context, givens Grid, o Options) (Result, error) {
	if err := cmp.Or(checkOrder(givens.order), o.Validate()); err != nil {
		return Result{}, err
	}
	free := givens.blanks()
	o.MaxMoves = cmp.Or(o.MaxMoves, DefaultMaxMoves)
	o.Cooling = cmp.Or(o.Cooling, DefaultCooling)
	o.ChainLength = cmp.Or(o.ChainLength, free*free)
	o.Patience = cmp.Or(o.Patience, DefaultPatience)
	o.SampleMoves = cmp.Or(o.SampleMoves, DefaultSampleMoves)

	limited, cancel := o.withTimeLimit(ctx)
	defer cancel()
	rng := newRandom(o.Seed)
	r := run{Options: o, state: newState(givens, rng.Uint64()), rng: rng}
	r.anneal(limited)

	result := Result{Grid: givens, Moves: r.moves, Reheats: r.reheats}
	if r.state.cost != 0 {
		return result, ctx.Err()
	}
	result.Solved, result.Grid = true, r.state.grid()
	return result, nil
}

type run struct {
	Options
	state   *state
	rng     *rand.Rand
	moves   int64
	reheats int
}

func (r *run) anneal(ctx context.Context) {
	r.state.refill(r.rng)
	if r.FirstTemperature == 0 {
		r.FirstTemperature = r.sampleTemperature(ctx)
	}
	temperature, stalled := r.FirstTemperature, 0
	r.report(temperature, false)
	for r.goesOn(ctx) {
		if stalled == r.Patience {
			r.state.refill(r.rng)
			temperature, stalled = r.FirstTemperature, 0
			r.reheats++
			r.report(temperature, true)
		}
		began := r.state.cost
		r.state.setTemperature(temperature)
		r.advance(ctx, r.ChainLength)
		r.report(temperature, false)
		// The paper does not say what a chain must improve on. Asking for a new best cost would
		// reheat while the search is still hot, and hardly ever solve.
		if stalled++; r.state.cost < began {
			stalled = 0
		}
		temperature *= r.Cooling
	}
}

// sampleTemperature returns the standard deviation of the cost over a short walk on which every
// move passes. If the cost never changed it returns 1, since at 0 no move could climb.
func (r *run) sampleTemperature(ctx context.Context) float64 {
	r.state.setTemperature(math.Inf(1))
	var count, sum, squares float64
	for ; count < float64(r.SampleMoves) && r.goesOn(ctx); count++ {
		r.advance(ctx, 1)
		sum += float64(r.state.cost)
		squares += float64(r.state.cost * r.state.cost)
	}
	// The conversions forbid a fused multiply-add, which would round differently on some machines.
	if spread := float64(count*squares) - float64(sum*sum); spread > 0 {
		return math.Sqrt(spread) / count
	}
	return 1
}

// movesBetweenChecks takes about a millisecond.
const movesBetweenChecks = 1 << 17

func (r *run) advance(ctx context.Context, moves int) {
	for moves > 0 && r.goesOn(ctx) {
		made := r.state.walk(int(min(int64(moves), movesBetweenChecks, r.MaxMoves-r.moves)))
		r.moves += int64(made)
		moves -= made
	}
}

func (r *run) goesOn(ctx context.Context) bool {
	return r.state.cost != 0 && r.state.movable != 0 && r.moves < r.MaxMoves && ctx.Err() == nil
}

func (r *run) report(temperature float64, reheated bool) {
	if r.Observe != nil {
		r.Observe(Progress{Moves: r.moves, Cost: r.state.cost, Temperature: temperature, Reheated: reheated, Grid: r.state.grid()})
	}
}
