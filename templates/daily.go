package templates

import (
	"fmt"
	"html"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// SeriesLabel names a series.
type SeriesLabel struct {
	Slug     string
	Name     string
	Schedule string // "00:00 UTC"
}

// Path is the series' public page.
func (s SeriesLabel) Path() string { return "/daily/" + s.Slug }

// AdminPath is the series' page for editors.
func (s SeriesLabel) AdminPath() string { return "/admin/series/" + s.Slug }

// Snippet is the markup that shows today's puzzle on another site.
func (s SeriesLabel) Snippet(origin string) string {
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="440" height="760" style="border:0;max-width:100%%" loading="lazy"></iframe>`,
		html.EscapeString(origin+s.Path()+"/embed"), html.EscapeString(s.Name))
}

// DailyPuzzle is a puzzle as it was published, or will be.
type DailyPuzzle struct {
	ID     string
	Grid   sudoku.Grid
	Level  string
	Rating string
}

// Daily is one date of a series.
type Daily struct {
	Series      SeriesLabel
	Date        calendar.Date
	Puzzle      *DailyPuzzle // nil if it was withdrawn, or the date has none
	Withdrawals []string     // the editor's notes
	Absence     string       // why there is no puzzle, if none was withdrawn
}

// Path is the date's permanent page.
func (d Daily) Path() string { return d.Series.Path() + "/" + d.Date.String() }

// DailyPage is today's puzzle or an earlier one, to play.
type DailyPage struct {
	Header
	Daily
	Pager Pager
}

func (*DailyPage) file() string { return "public/daily" }

// Player is the puzzle, with the archive as the place to go next.
func (p *DailyPage) Player() Player {
	return Player{Puzzle: p.Puzzle.Grid, Next: Link{Label: "Play an earlier one", URL: p.Series.Path() + "/archive"}}
}

// EmbedPage is a daily inside another site's frame.
type EmbedPage struct {
	Header
	Daily
}

func (*EmbedPage) file() string { return "embed/daily" }

// Player offers no link, since no other page of the site may be framed.
func (p *EmbedPage) Player() Player { return Player{Puzzle: p.Puzzle.Grid} }

// DailyIndexPage shows the current puzzle of every series.
type DailyIndexPage struct {
	Header
	Dailies []Daily
}

func (*DailyIndexPage) file() string { return "public/dailies" }

// ArchivePage is a month of a series' released puzzles.
type ArchivePage struct {
	Header
	Series SeriesLabel
	Month  Month
}

func (*ArchivePage) file() string { return "public/archive" }
