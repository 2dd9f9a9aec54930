package handlers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/store"
)

// puzzle returns the entry that the path's :id names.
func (s *server) puzzle(c echo.Context) (engine.Puzzle, error) {
	id, err := canon.ParseID(c.Param("id"))
	if err != nil {
		if isAPI(c) {
			return engine.Puzzle{}, engine.Invalid("id", "%v", err)
		}
		return engine.Puzzle{}, newProblem(http.StatusNotFound, "That is not a puzzle's id: %v.", err)
	}
	p, err := s.engine.Puzzle(c.Request().Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		return p, newProblem(http.StatusNotFound, "The catalogue has no puzzle %s.", id)
	}
	return p, err
}

// readForm returns the fields of a posted form, which are all text.
func readForm(c echo.Context) (url.Values, error) {
	if err := c.Request().ParseForm(); err != nil {
		return nil, unreadableBody(err)
	}
	return c.Request().PostForm, checkText(c.Request().PostForm)
}

// readJSON fills a struct from the body, and refuses fields that it lacks.
func readJSON[T any](c echo.Context, into *T) error {
	body, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return unreadableBody(err)
	}
	if !utf8.Valid(body) || bytes.Contains(bytes.ReplaceAll(body, []byte(`\\`), nil), []byte(`\u0000`)) {
		return engine.Invalid("body", notText)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return engine.Invalid(cmp.Or(mistyped.Field, "body"), "it cannot be this %s", mistyped.Value)
	}
	switch {
	case errors.Is(err, io.EOF):
		return engine.Invalid("body", "it is empty, and should be a JSON object")
	case err != nil:
		return engine.Invalid("body", "%s", strings.TrimPrefix(err.Error(), "json: "))
	case len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return engine.Invalid("body", "there is more after the JSON object")
	}
	return nil
}

func unreadableBody(err error) error {
	if errors.As(err, new(*http.MaxBytesError)) {
		return err
	}
	return engine.Invalid("body", "it cannot be read: %v", err)
}

// refuseOtherParameters keeps a misspelt filter from passing for no filter.
func refuseOtherParameters(c echo.Context, besidesFilter ...string) error {
	return refuseOtherNames(c.QueryParams(), besidesFilter...)
}

func refuseOtherNames(values url.Values, besidesFilter ...string) error {
	var known []string
	for _, parameter := range engine.FilterParameters() {
		known = append(known, parameter.Name)
	}
	known = append(known, besidesFilter...)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(known, name) {
			return engine.Invalid(name, "there is no such parameter; use %s", strings.Join(known, ", "))
		}
	}
	return nil
}
