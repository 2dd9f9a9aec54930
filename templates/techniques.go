package templates

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
)

// TechniquesPage lists every technique.
type TechniquesPage struct{ Header }

func (*TechniquesPage) file() string { return "public/techniques" }

// Chapters groups the techniques.
func (*TechniquesPage) Chapters() []chapter { return chapters() }

// TechniquePage teaches one technique.
type TechniquePage struct {
	Header
	Technique grade.Technique
	engine.Study
}

// NewTechniquePage returns the page with its title and description set.
func NewTechniquePage(technique grade.Technique, study engine.Study) *TechniquePage {
	page := &TechniquePage{Technique: technique, Study: study}
	page.Title, page.Description = technique.Title(), page.Lesson().Summary
	page.Canonical = "/techniques/" + technique.String()
	return page
}

func (*TechniquePage) file() string { return "public/technique" }

func (p *TechniquePage) place() int {
	return slices.IndexFunc(lessons(), func(l lesson) bool { return l.Technique == p.Technique })
}

// Lesson is the technique in words.
func (p *TechniquePage) Lesson() lesson { return lessons()[p.place()] }

// Chapter is the group that the technique belongs to.
func (p *TechniquePage) Chapter() chapter {
	all, own := chapters(), p.Lesson()
	return all[slices.IndexFunc(all, func(c chapter) bool { return slices.Contains(c.Lessons, own) })]
}

// Walk is the worked example.
func (p *TechniquePage) Walk() Walk {
	return Walk{Givens: p.Example.Grid, Steps: p.Example.Steps, Number: len(p.Example.Steps)}
}

// Cards is the puzzles to practise on.
func (p *TechniquePage) Cards() PuzzleCards { return p.Practice }

// Neighbours leads to the lessons before and after. A link without a URL is an end.
func (p *TechniquePage) Neighbours() [2]Link {
	var links [2]Link
	all := lessons()
	for i, place := range [2]int{p.place() - 1, p.place() + 1} {
		if place >= 0 && place < len(all) {
			technique := all[place].Technique
			links[i] = Link{Label: technique.Title(), URL: "/techniques/" + technique.String()}
		}
	}
	return links
}
