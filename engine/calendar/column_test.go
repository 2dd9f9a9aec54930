package calendar

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

var latest = NewDate(2027, 12, 31)

func TestSpellings(t *testing.T) {
	for _, text := range []string{
		"2027-01-31", " 2027/1/31 ", "2027.01.31", "20270131", "2027-01-31T23:30:00-05:00", "2027-01-31 00:00:00",
		"2027-01-31T00:00:00.000Z", "31/01/2027", "1/31/2027", "1/31/27 12:00 AM", "31.1.27", "31-01-2027",
		"31 Jan 2027", "31-JAN-27", "Jan. 31, 2027", "Sunday, January 31st, 2027", "Sun 31st of January '27",
		"2027 Jan 31", "Sun, 31 Jan 2027 06:00:00 +0100", "31Jan2027", "46418", "46418.25", "2027年1月31日", "２０２７/１/３１",
		"Sonntag, 31. Januar 2027", "dimanche 31 janv. 2027", "31 de enero de 2027", "31\u00a0Jänner\u00a02027", "2027‑01‑31",
	} {
		got, err := ReadDates([]string{text}, AnyOrder, latest)
		if err != nil || got[0].Err != nil || got[0].Date.String() != "2027-01-31" {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestWhatIsNoDate(t *testing.T) {
	for _, text := range []string{
		"", "hard", "7.2", "1234", "2027-02-29", "2027-13-01", "31/31/2027", "January 2027", "31 January", "1/2/3/4",
		"Monday 31 January 2027", "1 jui 2027", "0001-01-01", "1.2.3", strings.Repeat("1", 81), "2027-01-00",
	} {
		if LooksLikeDate(text) {
			t.Errorf("%q was read as a date", text)
		}
	}
}

func TestOrderOfAColumn(t *testing.T) {
	for _, c := range []struct {
		column string
		order  Order
		want   string
	}{
		{"03/04/2025 13/04/2025", AnyOrder, "2025-04-03 2025-04-13"},
		{"03/04/2025 04/13/2025", AnyOrder, "2025-03-04 2025-04-13"},
		{"03/04/2025 junk 13/04/2025", AnyOrder, "2025-04-03 refused 2025-04-13"},
		{"04/04/2025 2025-04-05", AnyOrder, "2025-04-04 2025-04-05"},
		{"03/04/2025 2025-04-13", AnyOrder, "asks"},
		{"03/04/2025 13/04/2025 04/14/2025", AnyOrder, "asks"},
		{"25-04-13 25-04-14", AnyOrder, "asks"},
		{"13/04/25 30/04/25", AnyOrder, "2025-04-13 2025-04-30"},
		{"25-04-13", YearFirst, "2025-04-13"},
		{"03/04/2025 13/04/2025 2025-01-02", MonthFirst, "2025-03-04 refused 2025-01-02"},
		{"Thu_03/04/2025", AnyOrder, "2025-04-03"},
	} {
		readings, err := ReadDates(strings.Fields(c.column), c.order, latest)
		var got []string
		if _, ok := errors.AsType[*AmbiguousError](err); ok {
			got = append(got, "asks")
		}
		for _, r := range readings {
			if r.Err != nil {
				got = append(got, "refused")
			} else {
				got = append(got, r.Date.String())
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: %v, want %s", c.column, got, c.want)
		}
	}
}

func ExampleReadDates() {
	_, err := ReadDates([]string{"03/04/2025", "04/04/2025"}, AnyOrder, NewDate(2026, 1, 1))
	fmt.Println(err)
	// Output: "03/04/2025" could be 3 April 2025 (dmy) or 4 March 2025 (mdy)
}
