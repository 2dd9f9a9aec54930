package handlers

import (
	"math/rand/v2"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/anneal"
)

type solveRequestJSON struct {
	Puzzle   string        `json:"puzzle"`
	Cells    []int         `json:"cells"`
	Method   anneal.Method `json:"method"`
	MaxMoves int64         `json:"max_moves"`
	Seed     uint64        `json:"seed"`
}

func (r solveRequestJSON) grid() (anneal.Grid, error) {
	if (r.Puzzle == "") == (r.Cells == nil) {
		return anneal.Grid{}, engine.Invalid("puzzle", "give the grid either as puzzle or as cells")
	}
	field := "puzzle"
	g, err := anneal.Parse(r.Puzzle)
	if r.Cells != nil {
		field = "cells"
		g, err = anneal.NewGrid(r.Cells)
	}
	if err != nil {
		return g, engine.Invalid(field, "%v", err)
	}
	return g, nil
}

func solveGrid(c echo.Context) error {
	// A drawn seed is short enough for JavaScript to read back exactly.
	asked := solveRequestJSON{Method: anneal.MethodLewis, MaxMoves: visitorMoves, Seed: uint64(rand.Uint32())}
	if err := readJSON(c, &asked); err != nil {
		return err
	}
	givens, err := asked.grid()
	if err != nil {
		return err
	}
	if asked.MaxMoves < 1 || asked.MaxMoves > visitorMoves {
		return engine.Invalid("max_moves", "it must be from 1 to %d", visitorMoves)
	}
	request := anneal.Request{Method: asked.Method, Count: asked.Method == anneal.MethodExact,
		Options: anneal.Options{Seed: asked.Seed, MaxMoves: asked.MaxMoves, MaxTime: visitorTime}}
	if err := request.Validate(); err != nil {
		return engine.Invalid("method", "%v", err)
	}
	report, err := request.Solve(c.Request().Context(), givens)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		anneal.Report
		Seed uint64 `json:"seed"`
	}{report, asked.Seed})
}
