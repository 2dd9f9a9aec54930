package calendar

import (
	"fmt"
	"slices"
	"strings"
)

// Order says how to read a date of three numbers, such as 03/04/25.
type Order string

// The orders. AnyOrder leaves it to the dates themselves.
const (
	AnyOrder   Order = ""
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
	YearFirst  Order = "ymd"
)

var orders = []Order{DayFirst, MonthFirst, YearFirst}

// ParseOrder reads "dmy", "mdy", "ymd" or the empty string.
func ParseOrder(name string) (Order, error) {
	if order := Order(name); order == AnyOrder || slices.Contains(orders, order) {
		return order, nil
	}
	return AnyOrder, fmt.Errorf("unknown order of dates %.40q: use dmy, mdy or ymd", name)
}

// Choice is one way to read an ambiguous date.
type Choice struct {
	Order Order
	Date  Date
}

// AmbiguousError is the question that ReadDates asks when the dates do not settle their order.
type AmbiguousError struct {
	Index   int // of the text that shows the doubt
	Text    string
	Choices []Choice
}

func (e *AmbiguousError) Error() string {
	var choices []string
	for _, c := range e.Choices {
		choices = append(choices, fmt.Sprintf("%s (%s)", c.Date.Time().Format("2 January 2006"), c.Order))
	}
	return fmt.Sprintf("%q could be %s", e.Text, strings.Join(choices, " or "))
}

// Reading is a date, or the reason why a text is none.
type Reading struct {
	Date Date
	Err  error
}

// ReadDates reads a column of dates as people and spreadsheets write them: 2027-01-31, 31/1/27,
// 1/31/2027, 31.01.2027, Sun 31 Jan 2027, January 31st, 2027, 20270131, or a spreadsheet's count of
// days. A time of day is ignored; a weekday must be right.
//
// With AnyOrder, one date such as 31/01/2027 settles the order for all. If none does, or they
// disagree, and that leaves a date in doubt, the error is an *AmbiguousError. The year is not taken
// to come first if that would put a date after latest.
func ReadDates(texts []string, order Order, latest Date) ([]Reading, error) {
	readings := make([]Reading, len(texts))
	doubtful := make([]meanings, len(texts))
	for i, text := range texts {
		m, err := interpret(text)
		if d, certain := m[AnyOrder]; certain || err != nil {
			readings[i] = Reading{d, err}
			continue
		}
		if order == AnyOrder && len(m) > 1 && m[YearFirst] > latest {
			delete(m, YearFirst)
		}
		doubtful[i] = m
	}

	possible := []Order{order}
	if order == AnyOrder {
		possible = ordersThatFit(doubtful)
	}
	for i, m := range doubtful {
		if m == nil {
			continue
		}
		var choices []Choice
		for _, o := range possible {
			if d, ok := m[o]; ok {
				choices = append(choices, Choice{o, d})
			}
		}
		switch {
		case len(choices) == 0:
			readings[i].Err = fmt.Errorf("%q is not a date in the order %s", texts[i], order)
		case slices.ContainsFunc(choices, func(c Choice) bool { return c.Date != choices[0].Date }):
			return nil, &AmbiguousError{i, texts[i], choices}
		default:
			readings[i].Date = choices[0].Date
		}
	}
	return readings, nil
}

// ordersThatFit returns the orders in which every date can be read, or all if there is no such order.
func ordersThatFit(column []meanings) []Order {
	fitting := slices.DeleteFunc(slices.Clone(orders), func(o Order) bool {
		return slices.ContainsFunc(column, func(m meanings) bool {
			_, ok := m[o]
			return m != nil && !ok
		})
	})
	if len(fitting) == 0 {
		return orders
	}
	return fitting
}
