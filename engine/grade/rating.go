package grade

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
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

// Level is a band of ratings. Its numbers are stored, so they never change.
type Level uint8

// The levels, easiest first.
const (
	Easy Level = iota
	Medium
	Hard
	Expert
	Diabolical
	Extreme
)

var (
	levelNames  = [...]string{"easy", "medium", "hard", "expert", "diabolical", "extreme"}
	levelFloors = [...]Rating{MinRating, 15, 25, 42, 65, 80, MaxRating + 1}
)

// AllLevels lists the six levels, easiest first.
func AllLevels() []Level { return []Level{Easy, Medium, Hard, Expert, Diabolical, Extreme} }

// ParseLevel reads a name such as "expert".
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames[:], name); i >= 0 {
		return Level(i), nil
	}
	return 0, fmt.Errorf("unknown level %q: use one of %s", name, strings.Join(levelNames[:], ", "))
}

func (l Level) String() string { return levelNames[l] }

// Range returns the lowest and the highest rating of the level.
func (l Level) Range() (lowest, highest Rating) { return levelFloors[l], levelFloors[l+1] - 1 }

// MarshalText gives the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what ParseLevel reads.
func (l *Level) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLevel(string(text))
	return err
}
