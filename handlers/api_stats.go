package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine/grade"
)

type statsJSON struct {
	Total      int64                     `json:"total"`
	Ungraded   int64                     `json:"ungraded"`
	Levels     map[grade.Level]int64     `json:"levels"`
	Techniques map[grade.Technique]int64 `json:"techniques"`
	Ratings    []ratingCountJSON         `json:"ratings"`
	Givens     []givensCountJSON         `json:"givens"`
}

type ratingCountJSON struct {
	Rating  grade.Rating `json:"rating"`
	Puzzles int64        `json:"puzzles"`
}

type givensCountJSON struct {
	Givens  int   `json:"givens"`
	Puzzles int64 `json:"puzzles"`
}

func (s *server) getStats(c echo.Context) error {
	stats, err := s.engine.Stats(c.Request().Context())
	if err != nil {
		return err
	}
	answer := statsJSON{Total: stats.Total, Ungraded: stats.Ungraded, Levels: map[grade.Level]int64{},
		Techniques: map[grade.Technique]int64{}, Ratings: []ratingCountJSON{}, Givens: []givensCountJSON{}}
	for _, level := range grade.AllLevels() {
		answer.Levels[level] = stats.Levels[level]
	}
	for _, technique := range grade.AllTechniques() {
		answer.Techniques[technique] = stats.Techniques[technique]
	}
	for rating, puzzles := range stats.Ratings {
		if puzzles > 0 {
			answer.Ratings = append(answer.Ratings, ratingCountJSON{grade.Rating(rating), puzzles})
		}
	}
	for givens, puzzles := range stats.Givens {
		if puzzles > 0 {
			answer.Givens = append(answer.Givens, givensCountJSON{givens, puzzles})
		}
	}
	return c.JSON(http.StatusOK, answer)
}

type sourceJSON struct {
	Name    string `json:"name"`
	Credit  string `json:"credit"`
	Licence string `json:"licence"`
	Puzzles int64  `json:"puzzles"`
}

const maxSourcesListed = 1000

func (s *server) listSources(c echo.Context) error {
	sources, err := s.store.Sources(c.Request().Context(), maxSourcesListed)
	if err != nil {
		return err
	}
	objects := make([]sourceJSON, len(sources))
	for i, source := range sources {
		objects[i] = sourceJSON(source)
	}
	return c.JSON(http.StatusOK, struct {
		Sources []sourceJSON `json:"sources"`
	}{objects})
}
