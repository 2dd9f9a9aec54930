package templates

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// FillPage lists the fill job's targets and settings.
type FillPage struct {
	Header
	Targets  []engine.TargetSupply
	Settings store.FillSettings
}

func (*FillPage) file() string { return "admin/fill" }

// Words says what a target asks for.
func (*FillPage) Words(f engine.Filter) string {
	values := f.Values()
	var words []string
	add := func(wanted bool, text string) {
		if wanted {
			words = append(words, text)
		}
	}
	add(f.Level != nil, values.Get("level"))
	for _, name := range []string{"rating", "effort", "givens"} {
		lowest, highest := values.Get("min_"+name), values.Get("max_"+name)
		add(lowest != "" && highest != "", fmt.Sprintf("%s %s to %s", name, lowest, highest))
		add(lowest != "" && highest == "", name+" from "+lowest)
		add(lowest == "" && highest != "", name+" up to "+highest)
	}
	add(f.Symmetry != nil, "symmetry "+values.Get("symmetry"))
	add(f.Minimal != nil, "minimal")
	add(f.Hardest != nil, "peaks at "+values.Get("hardest"))
	add(len(f.Sources) > 0, "from "+strings.Join(f.Sources, " or "))
	add(len(words) == 0, "any puzzle")
	return strings.Join(words, ", ")
}

// BrowseURL leads to a target's stock.
func (*FillPage) BrowseURL(f engine.Filter) string { return "/puzzles?" + f.Values().Encode() }

// FillTargetPage adds a target or changes one.
type FillTargetPage struct {
	Header
	Key int32 // 0 for a new one
	// Form holds the fields as text, so that a refused form comes back as it was typed.
	Form url.Values
}

func (*FillTargetPage) file() string { return "admin/fill-target" }

// Levels lists the choices of level.
func (*FillTargetPage) Levels() []grade.Level { return grade.AllLevels() }

// Symmetries lists the choices of symmetry.
func (*FillTargetPage) Symmetries() []sudoku.Symmetry { return sudoku.AllSymmetries() }

// Techniques lists the choices of hardest technique.
func (*FillTargetPage) Techniques() []grade.Technique { return grade.AllTechniques() }

// Source is the one source that a target can name.
func (*FillTargetPage) Source() string { return engine.FillSource }
