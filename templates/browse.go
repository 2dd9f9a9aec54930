package templates

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// BrowsePage lists the puzzles that match a filter.
type BrowsePage struct {
	Header
	// Values is the query as it was sent, so that the form shows a wrong value for correction.
	Values  url.Values
	Invalid bool
	Page    engine.Page
	Sources []store.Source
	// Looser lists the filters without which an empty result might not be empty.
	Looser []Loosening
	// Total and Ungraded count the whole catalogue. They are set only for an empty result.
	Total, Ungraded int64
	// MostExported is the most puzzles in one download.
	MostExported int64
}

func (*BrowsePage) file() string { return "public/browse" }

// Loosening is a filter's parameter, and the first page of what matches without it.
type Loosening struct {
	Parameter string
	Page      engine.Page
}

// PuzzleCards is puzzles to choose from, for the "puzzle-cards" partial.
type PuzzleCards []engine.Puzzle

type puzzleCard struct {
	engine.Puzzle
	Figure Figure
}

// Cards gives each grid a short label: a screen reader should not read out a page of grids.
func (puzzles PuzzleCards) Cards() []puzzleCard {
	cards := make([]puzzleCard, len(puzzles))
	for i, p := range puzzles {
		cards[i] = puzzleCard{p, Figure{Givens: p.Grid, Label: "Puzzle " + shortID(p)}}
	}
	return cards
}

func shortID(p engine.Puzzle) string { return p.ID.String()[:6] }

// Puzzles is this page's part of the matches.
func (p *BrowsePage) Puzzles() PuzzleCards { return p.Page.Puzzles }

// With is the address of the first page with one parameter changed, or dropped if the value is empty.
func (p *BrowsePage) With(name, value string) string {
	values := url.Values{}
	maps.Copy(values, p.Values)
	values.Del("cursor")
	values.Del(name)
	if value != "" {
		values.Set(name, value)
	}
	return withQuery("/puzzles", values)
}

// At is the address of another route, with this page's filter and order.
func (p *BrowsePage) At(path string) string {
	values := maps.Clone(p.Values)
	values.Del("cursor")
	values.Del("limit")
	return withQuery(path, values)
}

func withQuery(path string, values url.Values) string {
	switch {
	case len(values) == 0:
		return path
	case strings.Contains(path, "?"):
		return path + "&" + values.Encode()
	default:
		return path + "?" + values.Encode()
	}
}

// Downloads leads to the matches in each format.
func (p *BrowsePage) Downloads() []Link {
	var links []Link
	for _, format := range []browseOption{{"lines", "Text"}, {"csv", "CSV"}, {"jsonl", "JSON Lines"}, {"sdm", ".sdm"}, {"opensudoku", "OpenSudoku"}} {
		links = append(links, Link{Label: format.Label, URL: p.At(fmt.Sprintf("/api/v1/export?format=%s&limit=%d", format.Value, p.MostExported))})
	}
	return links
}

// Pager keeps the filter and the order.
func (p *BrowsePage) Pager() Pager {
	var pager Pager
	if p.Page.Previous != "" {
		pager.Previous = p.With("cursor", p.Page.Previous)
	}
	if p.Page.Next != "" {
		pager.Next = p.With("cursor", p.Page.Next)
	}
	return pager
}

// LevelTabs changes the level and keeps the other filters.
func (p *BrowsePage) LevelTabs() []Link {
	current := p.Values.Get("level")
	tabs := []Link{{"All", p.With("level", ""), current == ""}}
	for _, level := range grade.AllLevels() {
		tabs = append(tabs, Link{capital(level), p.With("level", level.String()), current == level.String()})
	}
	return tabs
}

// Active names each filter in force, with the address that drops it.
func (p *BrowsePage) Active() []Link {
	var active []Link
	for _, parameter := range engine.FilterParameters() {
		if p.Values.Get(parameter.Name) != "" {
			active = append(active, Link{Label: p.Describe(parameter.Name), URL: p.With(parameter.Name, "")})
		}
	}
	return active
}

// Describe puts one filter in words.
func (p *BrowsePage) Describe(name string) string {
	value := strings.Join(p.Values[name], " or ")
	for _, option := range p.options(name) {
		if option.Value == value {
			value = option.Label
		}
	}
	if measure, ok := strings.CutPrefix(name, "min_"); ok {
		return capital(measure) + " from " + value
	}
	if measure, ok := strings.CutPrefix(name, "max_"); ok {
		return capital(measure) + " up to " + value
	}
	return capital(name) + ": " + value
}

type browseOption struct{ Value, Label string }

type browseSelect struct {
	Name, Label, Value string
	Options            []browseOption
}

// Select is the form's control for a parameter that takes one of a list.
func (p *BrowsePage) Select(name, label string) browseSelect {
	control := browseSelect{name, label, p.Values.Get(name), p.options(name)}
	listed := slices.ContainsFunc(control.Options, func(o browseOption) bool { return o.Value == control.Value })
	if !listed {
		control.Options = append(control.Options, browseOption{control.Value, control.Value})
	}
	return control
}

func (p *BrowsePage) options(name string) []browseOption {
	options := []browseOption{{"", "Any"}}
	switch name {
	case "sort":
		return []browseOption{
			{"", "Oldest first"}, {"newest", "Newest first"},
			{"rating", "Lowest rating"}, {"-rating", "Highest rating"},
			{"effort", "Least effort"}, {"-effort", "Most effort"},
			{"givens", "Fewest givens"}, {"-givens", "Most givens"},
		}
	case "minimal":
		return append(options, browseOption{"true", "Yes"}, browseOption{"false", "No"})
	case "symmetry":
		for _, symmetry := range sudoku.AllSymmetries() {
			options = append(options, browseOption{symmetry.String(), symmetryTitle(symmetry)})
		}
	case "technique", "hardest":
		for _, technique := range grade.AllTechniques() {
			options = append(options, browseOption{technique.String(), technique.Title()})
		}
	case "source":
		for _, source := range p.Sources {
			options = append(options, browseOption{source.Name, source.Name})
		}
	}
	return options
}

func symmetryTitle(symmetry sudoku.Symmetry) string {
	return [...]string{
		sudoku.NoSymmetry:   "None",
		sudoku.Rotate180:    "Half turn",
		sudoku.Rotate90:     "Quarter turn",
		sudoku.Mirror:       "Left to right",
		sudoku.Flip:         "Top to bottom",
		sudoku.Diagonal:     "Diagonal",
		sudoku.Antidiagonal: "Antidiagonal",
		sudoku.Dihedral:     "Every symmetry",
	}[symmetry]
}

type browseRange struct{ Name, Step, Limit, Low, High string }

// Range is the form's pair of controls for min_NAME and max_NAME.
func (p *BrowsePage) Range(name, step, limit string) browseRange {
	return browseRange{name, step, limit, p.Values.Get("min_" + name), p.Values.Get("max_" + name)}
}
