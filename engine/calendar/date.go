// Package calendar knows when a daily comes out, in any time zone, and reads dates as people
// write them.
package calendar

import (
	"fmt"
	"time"
)

// Date is a day of the calendar, in no time zone, counted from 1 January 1970. Dates compare with <,
// and d+1 is the day after d.
type Date int32

// The years that a date may lie in.
const (
	FirstYear = 1900
	LastYear  = 2199
)

const secondsPerDay = 24 * 60 * 60

// NewDate returns a date. Days and months out of range carry over, as in time.Date.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// DateOf returns the date that t has in its own location.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// ParseDate reads the form "2027-01-31" only. ReadDates takes other spellings.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil || t.Year() < FirstYear || t.Year() > LastYear {
		return 0, fmt.Errorf("%.40q is not a date such as 2027-01-31, in the years %d to %d", text, FirstYear, LastYear)
	}
	return DateOf(t), nil
}

// Time returns the date's start in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return d.Time().Weekday() }

// Month returns the first day of the month that lies some months after the date's own.
func (d Date) Month(later int) Date {
	year, month, _ := d.Time().Date()
	return NewDate(year, month+time.Month(later), 1)
}

// String gives the form "2027-01-31".
func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// Long gives the form "Sunday 31 January 2027".
func (d Date) Long() string { return d.Time().Format("Monday 2 January 2006") }

// MarshalText gives what String gives.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what ParseDate reads.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDate(string(text))
	return err
}
