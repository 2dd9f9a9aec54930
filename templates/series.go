package templates

import (
	"github.com/sudokudb/sudokudb/engine/calendar"
)

// SeriesStock is how a series stands for puzzles, for the "stock" partial.
type SeriesStock struct {
	Series  SeriesLabel
	Open    []calendar.Date // dates that should have a puzzle by now and have none
	Planned int             // dates to come that have one
	Rules   []RuleStock
}

// RuleStock is how long the unused puzzles that fit one rule will last.
type RuleStock struct {
	Weekdays string
	Rule     string
	Unused   int
	Days     int
	AtLeast  bool // counting stopped here
	Low      bool
}

// FirstOpen is as many open dates as a notice has room for.
func (s SeriesStock) FirstOpen() []calendar.Date { return s.Open[:min(len(s.Open), 8)] }

// SeriesListPage shows every series with its stock.
type SeriesListPage struct {
	Header
	Series []SeriesStock
}

func (*SeriesListPage) file() string { return "admin/series-list" }

// SeriesPage is the editor's calendar.
type SeriesPage struct {
	Header
	SeriesStock
	Month            Month
	DeskFrom, DeskTo calendar.Date
	MaxDeskDays      int
}

func (*SeriesPage) file() string { return "admin/series" }

// SeriesFormPage makes a series or changes one. Its fields are text, so that a refused form comes
// back as it was typed.
type SeriesFormPage struct {
	Header
	Existing                                     bool
	Slug, Name, TimeZone, ReleaseTime, DaysAhead string
	Rules                                        []RuleFields // from Monday
	Levels, Symmetries                           []string
}

// RuleFields is one weekday's row of the form.
type RuleFields struct {
	Weekday              string // in lower case; it prefixes the names of the fields
	Level                string // a level, "any", or "off" for no puzzle
	MinRating, MaxRating string
	MinEffort, MaxEffort string
	MinGivens, MaxGivens string
	Symmetry             string
	Sources              string // one to a line
}

func (*SeriesFormPage) file() string { return "admin/series-form" }

// SeriesDayPage is one date, with what an editor can do to it.
type SeriesDayPage struct {
	Header
	Daily
	Rule      string // empty on a weekday without a puzzle
	Release   string
	Released  bool
	Source    string // how the puzzle came to this date
	OffRule   bool
	AlsoRan   []DailyPuzzle // from imported history
	Warnings  []string
	Pasted    string
	MaxNote   int
	Neighbour Pager
}

func (*SeriesDayPage) file() string { return "admin/series-day" }

// AdminPath is this page.
func (p *SeriesDayPage) AdminPath() string { return p.Series.AdminPath() + "/days/" + p.Date.String() }

// HistoryPage takes a file of what was printed before, asks what it must, and shows what an import
// would do or did.
type HistoryPage struct {
	Header
	Series  SeriesLabel
	MaxRows int
	MaxMB   int

	// The file travels with the form from the preview to the import, in base 64.
	FileName, File string
	Order          calendar.Order
	DateColumn     string

	// At most one of these is set: a question, or the outcome.
	Question *calendar.AmbiguousError
	Columns  []string
	Report   *HistoryReport
}

// HistoryReport is the outcome of an import of history.
type HistoryReport struct {
	Preview                                             bool
	Recorded, Pinned, Known, Repeats, Reopened, Refused int
	First, Last                                         *calendar.Date
	Remarks                                             []HistoryRemark
}

// HistoryRemark is something to know about one row.
type HistoryRemark struct{ Place, Kind, Text string }

func (*HistoryPage) file() string { return "admin/history" }
