package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/calendar"
)

const (
	// lowStockDays is where the warning begins, and reserveWeeks what the fill job keeps beyond the plan.
	lowStockDays = 28
	reserveWeeks = 8
	// countedWeeks is where counting stops, so that it stays cheap in a large catalogue.
	countedWeeks = 53
)

// Stock says how a series stands for puzzles.
type Stock struct {
	Series *Series `json:"-"`
	// Planned counts the dates to come that have a puzzle.
	Planned int `json:"planned"`
	// Open lists the dates within its days ahead that should have one and do not.
	Open  []calendar.Date `json:"open"`
	Rules []RuleStock     `json:"rules"`
}

// RuleStock is the unused puzzles that fit the rule of one or more weekdays.
type RuleStock struct {
	Weekdays []string `json:"weekdays"`
	Rule     *Rule    `json:"rule"`
	Unused   int      `json:"unused"`
	// Days is how long they last beyond the plan, with every series drawing on them.
	Days int `json:"days"`
	// AtLeast is true if counting stopped, at about a year's worth.
	AtLeast bool `json:"at_least"`
	Low     bool `json:"low"`

	// perWeek and open count the weekdays and the open dates, of all series, that must draw on this stock.
	perWeek, open int
}

// Label names the weekdays: "Tue, Wed".
func (r RuleStock) Label() string {
	short := make([]string, len(r.Weekdays))
	for i, name := range r.Weekdays {
		short[i] = strings.ToUpper(name[:1]) + name[1:3]
	}
	return strings.Join(short, ", ")
}

// Demand is Stocks with nothing counted, which is cheaper.
func (e *Engine) Demand(ctx context.Context) ([]Stock, error) {
	all, err := e.AllSeries(ctx)
	if err != nil {
		return nil, err
	}
	stocks, now := make([]Stock, len(all)), e.now()
	for i, s := range all {
		today := s.Today(now)
		last := today + calendar.Date(s.DaysAhead)
		planned, err := e.store.Publications(ctx, s.between(today, last))
		if err != nil {
			return nil, err
		}
		stocks[i] = stockOf(s, s.openDates(today, last, planned))
	}
	for _, stock := range stocks {
		for i := range stock.Rules {
			stock.Rules[i].addDemand(stocks)
		}
	}
	return stocks, nil
}

func stockOf(s *Series, open []calendar.Date) Stock {
	stock := Stock{Series: s, Open: append([]calendar.Date{}, open...), Rules: []RuleStock{}}
	for _, day := range Weekdays {
		rule := s.Rules[day]
		if at := slices.IndexFunc(stock.Rules, func(r RuleStock) bool { return r.Rule.sameAs(rule) }); at >= 0 {
			stock.Rules[at].Weekdays = append(stock.Rules[at].Weekdays, WeekdayName(day))
		} else if rule != nil {
			stock.Rules = append(stock.Rules, RuleStock{Weekdays: []string{WeekdayName(day)}, Rule: rule})
		}
	}
	return stock
}

// addDemand counts every rule that lies within this one, for that has nowhere else to draw from.
func (r *RuleStock) addDemand(stocks []Stock) {
	for _, stock := range stocks {
		for _, rule := range stock.Series.Rules {
			if r.Rule.covers(rule) {
				r.perWeek++
			}
		}
		for _, d := range stock.Open {
			if r.Rule.covers(stock.Series.Rule(d)) {
				r.open++
			}
		}
	}
}

// Stocks says how every series stands. It is for editors only.
func (e *Engine) Stocks(ctx context.Context) ([]Stock, error) {
	stocks, err := e.Demand(ctx)
	if err != nil {
		return nil, err
	}
	for at := range stocks {
		stock := &stocks[at]
		if stock.Planned, err = e.store.CountPending(ctx, stock.Series.key, e.now()); err != nil {
			return nil, err
		}
		for i := range stock.Rules {
			r := &stock.Rules[i]
			enough := r.open + countedWeeks*r.perWeek
			unused, err := e.store.CountUpTo(ctx, r.Rule.stock().stored(), enough)
			if err != nil {
				return nil, err
			}
			r.Unused = min(int(unused), enough)
			r.Days = max(0, r.Unused-r.open) * 7 / r.perWeek
			r.AtLeast, r.Low = r.Unused == enough, r.Days < lowStockDays
		}
	}
	return stocks, nil
}

// Stock says how one series stands. It is for editors only.
func (e *Engine) Stock(ctx context.Context, slug string) (Stock, error) {
	stocks, err := e.Stocks(ctx)
	if at := slices.IndexFunc(stocks, func(stock Stock) bool { return stock.Series.Slug == slug }); at >= 0 {
		return stocks[at], nil
	}
	if err == nil {
		err = noSuchSeries(slug)
	}
	return Stock{}, err
}

// seriesStock orders unused puzzles for each different rule of any series: enough for its open
// dates, and a reserve.
func (e *Engine) seriesStock(ctx context.Context) ([]stockOrder, error) {
	stocks, err := e.Demand(ctx)
	var orders []stockOrder
	var seen []*Rule
	for _, stock := range stocks {
		for _, r := range stock.Rules {
			if !slices.ContainsFunc(seen, r.Rule.sameAs) {
				seen = append(seen, r.Rule)
				orders = append(orders, stockOrder{
					Name: seriesOrderName(stock.Series.Slug, r.Weekdays[0]), Filter: r.Rule.stock(), Want: r.open + reserveWeeks*r.perWeek,
				})
			}
		}
	}
	return orders, err
}

func seriesOrderName(slug, weekday string) string { return "series/" + slug + "/" + weekday }
