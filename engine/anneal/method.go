package anneal

import (
	"cmp"
	"context"
	"fmt"
)

// Method is a way to solve a grid.
type Method string

// The methods.
const (
	MethodLewis Method = "lewis"
	MethodExact Method = "exact"
)

// Request is a choice of method with its settings. Of the options, the exact method heeds MaxTime.
type Request struct {
	Method Method
	Options
	// Count makes the exact method go on to tell one solution from several.
	Count bool
}

// Validate says what is wrong with the request, or returns nil.
func (r Request) Validate() error {
	switch {
	case r.Method != MethodLewis && r.Method != MethodExact:
		return fmt.Errorf("unknown method %.20q: use %s or %s", r.Method, MethodLewis, MethodExact)
	case r.Count && r.Method != MethodExact:
		return fmt.Errorf("only the %s method can count solutions", MethodExact)
	}
	return r.Options.Validate()
}

// Verdict is what has been proved about the number of a grid's solutions.
type Verdict string

// The verdicts. Running out of moves or time proves nothing, so it gives Unknown.
const (
	Unknown  Verdict = "unknown"
	None     Verdict = "none"
	Unique   Verdict = "unique"
	Multiple Verdict = "multiple"
)

// Report is the answer of either method.
type Report struct {
	// Status is "solved" or "unsolved".
	Status string `json:"status"`
	Method Method `json:"method"`
	Order  int    `json:"order"`
	// Cells holds a solution, or the givens if none was found.
	Cells     []int   `json:"cells"`
	Solutions Verdict `json:"solutions"`
	Moves     int64   `json:"moves"`
	Reheats   int     `json:"reheats"`
}

// Solve runs the chosen method. It fails if the request is wrong or the context ends.
func (r Request) Solve(ctx context.Context, givens Grid) (Report, error) {
	if err := cmp.Or(checkOrder(givens.order), r.Validate()); err != nil {
		return Report{}, err
	}
	var result Result
	var err error
	verdict := Unknown
	if r.Method == MethodLewis {
		result, err = Lewis(ctx, givens, r.Options)
	} else {
		result, verdict, err = r.exact(ctx, givens)
	}
	if err != nil {
		return Report{}, err
	}
	report := Report{"unsolved", r.Method, givens.order, result.Grid.Cells(), verdict, result.Moves, result.Reheats}
	if result.Solved {
		report.Status = "solved"
	}
	return report, nil
}

func (r Request) exact(ctx context.Context, givens Grid) (Result, Verdict, error) {
	limited, cancel := r.withTimeLimit(ctx)
	defer cancel()
	limit := 1
	if r.Count {
		limit = 2
	}
	solutions, ranOut := Solutions(limited, givens, limit)
	result := Result{Grid: givens}
	if len(solutions) > 0 {
		result = Result{Solved: true, Grid: solutions[0]}
	}
	if ranOut != nil || (result.Solved && !r.Count) {
		return result, Unknown, ctx.Err()
	}
	return result, [...]Verdict{None, Unique, Multiple}[len(solutions)], nil
}
