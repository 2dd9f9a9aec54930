package grade

import (
	"fmt"
	"slices"
	"strings"
)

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
