package grade

import (
	"fmt"
	"math"
	"strconv"
)

// Rating is a number on the Sudoku Explainer scale, in tenths.
type Rating uint8

// The ends of the scale. The hardest known puzzles rate 11.9.
const (
	MinRating Rating = 10
	MaxRating Rating = 200
)

// ParseRating reads a number from 0 to 20 with at most one decimal, such as "7.2" or "3".
func ParseRating(text string) (Rating, error) {
	value, err := strconv.ParseFloat(text, 64)
	tenths := math.Round(value * 10)
	if err != nil || !(value >= 0 && value <= MaxRating.Float()) || math.Abs(value*10-tenths) > 1e-6 {
		return 0, fmt.Errorf("rating %q is not a number from 0 to 20 with at most one decimal", text)
	}
	return Rating(tenths), nil
}

// Float returns the rating as players write it: 7.2.
func (r Rating) Float() float64 { return float64(r) / 10 }

func (r Rating) String() string { return strconv.Itoa(int(r/10)) + "." + strconv.Itoa(int(r%10)) }

// MarshalJSON gives a number with one decimal.
func (r Rating) MarshalJSON() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalJSON reads a number that ParseRating accepts.
func (r *Rating) UnmarshalJSON(text []byte) (err error) {
	if string(text) != "null" {
		*r, err = ParseRating(string(text))
	}
	return err
}

// Level returns the band that the rating falls in.
func (r Rating) Level() Level {
	level := Extreme
	for level > Easy && r < levelFloors[level] {
		level--
	}
	return level
}
