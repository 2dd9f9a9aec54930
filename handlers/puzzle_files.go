package handlers

import (
	"cmp"
	"mime"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/templates/draw"
)

// artwork is a puzzle as its files show it.
type artwork struct {
	draw.Puzzle
	heading string
	page    string // the path of the page that it belongs to
	stem    string // how its files' names begin
	until   time.Time
}

// routeFiles serves every file of a puzzle below a path.
func (s *server) routeFiles(r router, below string, find func(echo.Context) (artwork, error)) {
	for _, name := range []string{"puzzle.svg", "solution.svg", "puzzle.png", "solution.png", "preview.png", "puzzle.pdf"} {
		r.computing().GET(below+"/"+name, func(c echo.Context) error {
			art, err := find(c)
			if err != nil {
				return err
			}
			body, err := s.drawFile(c, name, art)
			if err != nil {
				return err
			}
			return s.sendFile(c, art.until, art.stem+"-"+name, body)
		})
	}
}

func (s *server) drawFile(c echo.Context, name string, art artwork) ([]byte, error) {
	side := draw.Side(strings.HasPrefix(name, "solution."))
	switch {
	case name == "preview.png":
		return draw.Preview(art.Puzzle, art.heading)
	case path.Ext(name) == ".svg":
		return draw.SVG(art.Puzzle, side), nil
	case path.Ext(name) == ".png":
		pixels, err := numberParameter(c, "size", draw.DefaultPixels, draw.MinPixels, draw.MaxPixels)
		if err != nil {
			return nil, err
		}
		return draw.PNG(art.Puzzle, side, pixels)
	}
	booklet, err := readPrintOptions(c)
	if err != nil {
		return nil, err
	}
	booklet.Title, booklet.Footer, booklet.Puzzles, booklet.PerPage = art.heading, s.origin(c)+art.page, []draw.Puzzle{art.Puzzle}, 1
	return booklet.PDF()
}

var drawnTypes = map[string]string{".svg": "image/svg+xml", ".png": "image/png", ".pdf": "application/pdf", ".zip": "application/zip"}

// sendFile sends a file to be shown, under the name that saving it should suggest.
func (s *server) sendFile(c echo.Context, until time.Time, name string, body []byte) error {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("inline", map[string]string{"filename": name}))
	return s.sendUntil(c, until, drawnTypes[path.Ext(name)], body)
}

// drawable captions a puzzle with its grade and its id.
func drawable(p engine.Puzzle, name string) draw.Puzzle {
	drawn := draw.Puzzle{Givens: p.Grid, Solution: p.Solution, Name: name, Note: p.ID.String()}
	if p.Grade != nil {
		level := p.Grade.Level()
		drawn.Level, drawn.Rank = strings.ToUpper(level.String()[:1])+level.String()[1:], int(level)+1
		drawn.Note = "Rated " + p.Grade.RatingText() + " · " + drawn.Note
	}
	return drawn
}

// printableOr is a name for a heading, or its stand-in if the print font lacks its script.
func printableOr(name, standIn string) string {
	if draw.Printable(name) != nil {
		return standIn
	}
	return name
}

func (s *server) catalogueArtwork(c echo.Context) (artwork, error) {
	p, err := s.puzzle(c)
	if err != nil {
		return artwork{}, err
	}
	return artwork{
		Puzzle: drawable(p, strconv.Itoa(p.Givens)+" givens"), heading: "Sudoku", page: "/puzzles/" + p.ID.String(), stem: p.ID.String(),
		until: s.engine.Now().Add(time.Hour), // it may yet be graded, or undone
	}, nil
}

// readPrintOptions reads paper, large and answers.
func readPrintOptions(c echo.Context) (b draw.Booklet, err error) {
	if b.Paper, err = draw.ParsePaper(cmp.Or(c.QueryParam("paper"), "a4")); err != nil {
		return b, engine.Invalid("paper", "%v", err)
	}
	if b.LargePrint, err = switchParameter(c, "large"); err == nil {
		b.Answers, err = switchParameter(c, "answers")
	}
	return b, err
}

// switchParameter is false if it is absent. A name without a value is refused, since whoever wrote
// "?dry_run" meant true.
func switchParameter(c echo.Context, name string) (bool, error) {
	if !c.QueryParams().Has(name) {
		return false, nil
	}
	on, err := strconv.ParseBool(c.QueryParam(name))
	if err != nil {
		return false, engine.Invalid(name, "use true or false")
	}
	return on, nil
}

func numberParameter(c echo.Context, name string, usual, lowest, highest int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(c.QueryParam(name), strconv.Itoa(usual)))
	if err != nil || n < lowest || n > highest {
		return 0, engine.Invalid(name, "use a whole number from %d to %d", lowest, highest)
	}
	return n, nil
}
