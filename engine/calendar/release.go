package calendar

import (
	"fmt"
	"path"
	"sync"
	"time"
	_ "time/tzdata" // for machines without a time zone database
)

// TimeOfDay is a reading of a wall clock, in minutes from midnight.
type TimeOfDay int16

// ParseTimeOfDay reads "06:30", on the 24-hour clock.
func ParseTimeOfDay(text string) (TimeOfDay, error) {
	t, err := time.Parse("15:04", text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a time of day from 00:00 to 23:59", text)
	}
	return TimeOfDay(t.Hour()*60 + t.Minute()), nil
}

func (t TimeOfDay) String() string { return fmt.Sprintf("%02d:%02d", t/60, t%60) }

// zones keeps what LoadZone has found, since the time package reads a file on every call.
var zones sync.Map

// LoadZone finds an IANA time zone such as "Asia/Kathmandu". It refuses the names that mean
// something else on each machine, or that only a file system would find, such as "Asia//Kathmandu".
func LoadZone(name string) (*time.Location, error) {
	if known, ok := zones.Load(name); ok {
		return known.(*time.Location), nil
	}
	if name != "" && name != "Local" && name[0] >= 'A' && name[0] <= 'Z' && path.Clean(name) == name {
		if zone, err := time.LoadLocation(name); err == nil {
			zones.Store(name, zone)
			return zone, nil
		}
	}
	return nil, fmt.Errorf("unknown time zone %.60q: use an IANA name such as Europe/London or UTC", name)
}

// Schedule is a release at the same wall-clock time every day.
type Schedule struct {
	Zone *time.Location
	At   TimeOfDay
}

// Release returns the first instant at which the zone's clocks read the release time of that date,
// or later. So a time that occurs twice counts the first time, and one that the clocks skip counts
// as they jump. time.Date promises neither.
func (s Schedule) Release(d Date) time.Time {
	wall := d.Time().Add(time.Duration(s.At) * time.Minute)
	// Start earlier than any offset reaches, and walk through the spans of constant offset.
	for from := wall.Add(-26 * time.Hour); ; {
		local := from.In(s.Zone)
		_, offset := local.Zone()
		instant := wall.Add(-time.Duration(offset) * time.Second)
		if instant.Before(from) {
			return from.UTC()
		}
		_, end := local.ZoneBounds()
		if !end.IsZero() && !end.After(from) {
			// Where a zone follows a rule rather than a table, ZoneBounds takes every year to
			// have 365 days, and on the last day of a leap year gives an end that has passed.
			end = from.Add(time.Hour)
		}
		if end.IsZero() || instant.Before(end) {
			return instant
		}
		from = end
	}
}

// Today returns the latest date whose release has come. Before the release time that is the
// calendar's yesterday.
func (s Schedule) Today(now time.Time) Date {
	// Where clocks go back across midnight, tomorrow may be out already.
	d := DateOf(now.In(s.Zone)) + 1
	for s.Release(d).After(now) {
		d--
	}
	return d
}
