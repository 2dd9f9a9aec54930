package handlers

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
)

func (s *server) routeFillAPI(r routes) {
	r.adminAPI.GET("/fill", s.getFill)
	r.adminAPI.POST("/fill/run", s.runFill)
	r.adminAPI.PUT("/fill/settings", s.putFillSettings)
	r.adminAPI.POST("/fill/targets", s.putTarget)
	r.adminAPI.PUT("/fill/targets/:key", s.putTarget)
	r.adminAPI.DELETE("/fill/targets/:key", s.deleteTarget)

	s.gauge("sudokudb_fill_shortfall_puzzles", "Puzzles that a fill target lacks.", []string{"target"},
		func(ctx context.Context, set setGauge) error {
			targets, err := s.engine.TargetSupplies(ctx)
			for _, target := range targets {
				set(float64(max(target.Want-target.Have, 0)), target.Name)
			}
			return err
		})
}

type targetJSON struct {
	Name string `json:"name"`
	// Filter is a query string, as /puzzles takes it.
	Filter string `json:"filter"`
	Stock  int    `json:"stock"`
	Paused bool   `json:"paused"`
}

type savedTargetJSON struct {
	Key int32 `json:"key"`
	targetJSON
}

func newTargetJSON(t engine.FillTarget) savedTargetJSON {
	return savedTargetJSON{t.Key, targetJSON{t.Name, t.Filter.Values().Encode(), t.Stock, t.Paused}}
}

func (s *server) getFill(c echo.Context) error {
	type supplyJSON struct {
		savedTargetJSON
		Have    int64     `json:"have"`
		Rate    float64   `json:"rate"`
		LastRun time.Time `json:"last_run,omitzero"`
		Problem string    `json:"problem,omitempty"`
	}
	supplies, err := s.engine.TargetSupplies(c.Request().Context())
	if err != nil {
		return err
	}
	settings, err := s.store.FillSettings(c.Request().Context())
	if err != nil {
		return err
	}
	targets := make([]supplyJSON, len(supplies))
	for i, t := range supplies {
		targets[i] = supplyJSON{newTargetJSON(t.FillTarget), t.Have, t.Rate, t.LastTurn.UTC(), t.Problem}
	}
	return c.JSON(http.StatusOK, struct {
		Settings store.FillSettings `json:"settings"`
		Targets  []supplyJSON       `json:"targets"`
	}{settings, targets})
}

func (s *server) putFillSettings(c echo.Context) error {
	var settings store.FillSettings
	if err := readJSON(c, &settings); err != nil {
		return err
	}
	if err := s.engine.SaveFillSettings(c.Request().Context(), settings); err != nil {
		return err
	}
	describeChange(c, "changed the fill settings")
	return c.JSON(http.StatusOK, settings)
}

func (s *server) putTarget(c echo.Context) error {
	key, err := s.targetKey(c)
	if err != nil {
		return err
	}
	var body targetJSON
	if err := readJSON(c, &body); err != nil {
		return err
	}
	values, err := url.ParseQuery(body.Filter)
	if err != nil {
		return engine.Invalid("filter", "%v", err)
	}
	if err := refuseOtherNames(values); err != nil {
		return err
	}
	target := engine.FillTarget{Key: key, Name: body.Name, Stock: body.Stock, Paused: body.Paused}
	if target.Filter, err = engine.ParseFilter(values); err != nil {
		return err
	}
	if target.Key, err = s.engine.SaveFillTarget(c.Request().Context(), target); err != nil {
		return err
	}
	describeChange(c, "saved the fill target %q", target.Name)
	if key == 0 {
		return c.JSON(http.StatusCreated, newTargetJSON(target))
	}
	return c.JSON(http.StatusOK, newTargetJSON(target))
}
