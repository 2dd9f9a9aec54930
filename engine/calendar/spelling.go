package calendar

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// monthNames are in English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
var monthNames = [12]string{
	"january januar janner janvier enero gennaio janeiro januari",
	"february februar fevrier febrero febbraio fevereiro februari",
	"march marz maerz mrz mars marzo marco maart mrt",
	"april avril abril aprile",
	"may mai mayo maggio maio mei",
	"june juni juin junio giugno junho",
	"july juli juillet julio luglio julho",
	"august aout agosto augustus",
	"september septembre septiembre settembre setembro",
	"october oktober octobre octubre ottobre outubro",
	"november novembre noviembre novembro",
	"december dezember decembre diciembre dicembre dezembro", //nolint:misspell // French
}

var weekdayNames = [7]string{
	"sunday sonntag dimanche domingo domenica zondag",
	"monday montag lundi lunes lunedi segunda maandag",
	"tuesday dienstag mardi martes martedi terca dinsdag",
	"wednesday weds mittwoch mercredi miercoles mercoledi quarta woensdag",
	"thursday donnerstag jeudi jueves giovedi quinta donderdag",
	"friday freitag vendredi viernes venerdi sexta vrijdag",
	"saturday samstag samedi sabado sabato zaterdag",
}

var fillerWords = []string{"st", "nd", "rd", "th", "of", "the", "er", "de", "del", "den", "le", "feira", "年", "月", "日", "년", "월", "일"}

type patterns struct{ clock, serial, token *regexp.Regexp }

var spelling = sync.OnceValue(func() patterns {
	return patterns{
		clock:  regexp.MustCompile(`(t|\s+|\s+at\s+)\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\.?)?\s*(z|utc|gmt)?\s*([+-]\d\d(:?\d\d)?)?`),
		serial: regexp.MustCompile(`^([2-6]\d{4})([.,]\d+)?$`),
		token:  regexp.MustCompile(`\d+|\pL+`),
	}
})

// named finds the one entry that has a name beginning with word, or returns -1.
func named(names []string, word string) int {
	found := -1
	for i, entry := range names {
		if len(word) >= 3 && strings.Contains(" "+entry, " "+word) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// fold lowers the case and drops the accents of Latin letters.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(strings.TrimSpace(text))))
}

// written is a date taken apart, before its numbers are given their meaning.
type written struct {
	numbers []string
	month   int // from 1, if it was named
	weekday int // from 1 for Sunday, if it was named
}

func takeApart(text string) (w written, ok bool) {
	for _, token := range spelling().token.FindAllString(spelling().clock.ReplaceAllString(text, " "), -1) {
		month, weekday := named(monthNames[:], token), named(weekdayNames[:], token)
		switch {
		case token[0] <= '9':
			w.numbers = append(w.numbers, token)
		case slices.Contains(fillerWords, token):
		case month >= 0 && w.month == 0:
			w.month = month + 1
		case weekday >= 0 && w.weekday == 0:
			w.weekday = weekday + 1
		default:
			return w, false
		}
	}
	if len(w.numbers) == 1 && len(w.numbers[0]) == 8 {
		compact := w.numbers[0]
		w.numbers = []string{compact[:4], compact[4:6], compact[6:]}
	}
	return w, true
}

// date returns the date with these parts, if there is one and it falls on the weekday named.
func (w written) date(yearText, monthText, dayText string) (Date, bool) {
	year, _ := strconv.Atoi(yearText)
	month, _ := strconv.Atoi(monthText)
	day, _ := strconv.Atoi(dayText)
	switch {
	case len(yearText) == 2 && year < 69: // the pivot of POSIX
		year += 2000
	case len(yearText) == 2:
		year += 1900
	}
	if year < FirstYear || year > LastYear || month < 1 || month > 12 || len(dayText) > 2 {
		return 0, false
	}
	d := NewDate(year, time.Month(month), day)
	return d, d.Time().Day() == day && (w.weekday == 0 || int(d.Weekday()) == w.weekday-1)
}

// meanings is what a text means in each order. A spelling that leaves no doubt has AnyOrder alone.
type meanings map[Order]Date

func interpret(text string) (meanings, error) {
	const longest = 80
	found := meanings{}
	if len(text) <= longest {
		found.read(fold(text))
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%.40q is not a date: write it as 2027-01-31 or 31 January 2027", text)
	}
	return found, nil
}

func (m meanings) read(text string) {
	if match := spelling().serial.FindStringSubmatch(text); match != nil {
		days, _ := strconv.Atoi(match[1])
		m[AnyOrder] = NewDate(1899, time.December, 30) + Date(days) // as spreadsheets count
		return
	}
	w, ok := takeApart(text)
	try := func(order Order, year, month, day string) {
		if d, ok := w.date(year, month, day); ok {
			m[order] = d
		}
	}
	switch n := w.numbers; {
	case !ok:
	case w.month != 0 && len(n) == 2 && len(n[0]) == 4:
		try(AnyOrder, n[0], strconv.Itoa(w.month), n[1])
	case w.month != 0 && len(n) == 2:
		try(AnyOrder, n[1], strconv.Itoa(w.month), n[0])
	case w.month != 0 || len(n) != 3:
	case len(n[0]) == 4:
		try(AnyOrder, n[0], n[1], n[2])
	default:
		try(DayFirst, n[2], n[1], n[0])
		try(MonthFirst, n[2], n[0], n[1])
		try(YearFirst, n[0], n[1], n[2])
	}
}

// LooksLikeDate reports whether ReadDates could make a date of text.
func LooksLikeDate(text string) bool {
	_, err := interpret(text)
	return err == nil
}
