package engine

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sudokudb/sudokudb/store"
)

// reader reads named values, and keeps the first error.
type reader struct {
	values url.Values
	err    error
}

func (r *reader) fail(name, format string, args ...any) {
	if r.err == nil {
		r.err = Invalid(name, format, args...)
	}
}

// optional returns nil if the value is absent, empty or wrong.
func optional[T any](r *reader, name string, parse func(string) (T, error)) *T {
	if len(r.values[name]) > 1 {
		r.fail(name, "it is given %d times, and takes one value", len(r.values[name]))
		return nil
	}
	text := strings.TrimSpace(r.values.Get(name))
	if text == "" {
		return nil
	}
	value, err := parse(text)
	if err != nil {
		r.fail(name, "%v", err)
		return nil
	}
	return &value
}

// span reads min_NAME and max_NAME, each from 0 to limit, as whole numbers of 1/scale. A 0 is no limit.
func (r *reader) span(name string, limit float64, scale int) (lowest, highest int) {
	parse := func(text string) (float64, error) {
		n, err := strconv.ParseFloat(text, 64)
		switch inRange := err == nil && n >= 0 && n <= limit; {
		case scale == 1 && (!inRange || n != math.Trunc(n)):
			return 0, fmt.Errorf("%q is not a whole number from 0 to %g", text, limit)
		case !inRange:
			return 0, fmt.Errorf("%q is not a number from 0 to %g", text, limit)
		}
		return n, nil
	}
	const slack = 1e-6 // 4.1 × 100 is a little under 410
	low, high := optional(r, "min_"+name, parse), optional(r, "max_"+name, parse)
	if low != nil {
		lowest = int(math.Ceil(*low*float64(scale) - slack))
	}
	if high != nil {
		// No puzzle has a value as low as 1, so that matches nothing, as a limit of 0 should.
		highest = max(1, int(math.Floor(*high*float64(scale)+slack)))
	}
	if low != nil && high != nil && *low > *high {
		r.fail("min_"+name, "%g is above max_%s, which is %g", *low, name, *high)
	}
	return lowest, highest
}

const maxSourcesInFilter = 20

func (r *reader) sources(name string) []string {
	var sources []string
	for _, source := range r.values[name] {
		switch {
		case source == "":
		case !utf8.ValidString(source) || strings.ContainsRune(source, 0):
			r.fail(name, "it is not UTF-8 text")
		case utf8.RuneCountInString(source) > store.MaxSourceName:
			r.fail(name, "a source's name has at most %d characters", store.MaxSourceName)
		default:
			sources = append(sources, source)
		}
	}
	if len(sources) > maxSourcesInFilter {
		r.fail(name, "at most %d sources can be named", maxSourcesInFilter)
	}
	return sources
}

func parseBool(text string) (bool, error) {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("use true or false")
	}
	return value, nil
}

// wholeNumber returns a parser of the numbers in a range.
func wholeNumber(lowest, highest int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < lowest || n > highest {
			return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, lowest, highest)
		}
		return n, nil
	}
}
