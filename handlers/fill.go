package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

func (s *server) routeFill(r routes) {
	r.admin.GET("/fill", s.showFill)
	r.admin.POST("/fill/run", s.runFill)
	r.admin.POST("/fill/settings", s.saveFillSettings)
	r.admin.GET("/fill/targets/new", s.showNewTarget)
	r.admin.POST("/fill/targets", s.saveTarget)
	r.admin.GET("/fill/targets/:key", s.showTarget)
	r.admin.POST("/fill/targets/:key", s.saveTarget)
	r.admin.POST("/fill/targets/:key/pause", s.pauseTarget(true))
	r.admin.POST("/fill/targets/:key/resume", s.pauseTarget(false))
	r.admin.POST("/fill/targets/:key/delete", s.deleteTarget)
	s.routeFillAPI(r)
}

// fillNotices are chosen by ?done=, so that a link cannot put its own words on the page.
var fillNotices = map[string]string{
	"run":      "The fill job is queued. Reload this page to watch the stock grow.",
	"settings": "The settings are saved.",
	"saved":    "The target is saved.",
	"deleted":  "The target is deleted.",
}

func backToFill(c echo.Context, done string) error {
	return c.Redirect(http.StatusSeeOther, "/admin/fill?done="+done)
}

func (s *server) showFill(c echo.Context) (err error) {
	page := &templates.FillPage{}
	page.Title, page.Notice = "Fill", templates.Notice{Kind: templates.Success, Text: fillNotices[c.QueryParam("done")]}
	if page.Targets, err = s.engine.TargetSupplies(c.Request().Context()); err != nil {
		return err
	}
	if page.Settings, err = s.store.FillSettings(c.Request().Context()); err != nil {
		return err
	}
	return s.render(c, page)
}

func (s *server) runFill(c echo.Context) error {
	if err := s.engine.FillNow(c.Request().Context()); err != nil {
		return err
	}
	describeChange(c, "ran the fill job")
	if isAPI(c) {
		return c.NoContent(http.StatusAccepted)
	}
	return backToFill(c, "run")
}

func (s *server) saveFillSettings(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	// What is not a number becomes 0, which the engine refuses by name.
	var settings store.FillSettings
	settings.IntervalSeconds, _ = strconv.Atoi(form.Get("interval_seconds"))
	settings.SharePercent, _ = strconv.Atoi(form.Get("share_percent"))
	if err := s.engine.SaveFillSettings(c.Request().Context(), settings); err != nil {
		return err
	}
	describeChange(c, "changed the fill settings")
	return backToFill(c, "settings")
}

func targetPage(key int32, form url.Values) *templates.FillTargetPage {
	page := &templates.FillTargetPage{Key: key, Form: form}
	page.Title = "Change a target"
	if key == 0 {
		page.Title = "Add a target"
	}
	return page
}

func (s *server) showNewTarget(c echo.Context) error {
	return s.render(c, targetPage(0, url.Values{"stock": {"100"}}))
}

// targetKey is that of the target that the path names, or 0 on a route that adds one.
func (s *server) targetKey(c echo.Context) (int32, error) {
	if c.Param("key") == "" {
		return 0, nil
	}
	target, err := s.engine.FillTarget(c.Request().Context(), keyInPath(c))
	return target.Key, err
}

func (s *server) showTarget(c echo.Context) error {
	target, err := s.engine.FillTarget(c.Request().Context(), keyInPath(c))
	if err != nil {
		return err
	}
	return s.render(c, targetPage(target.Key, target.Values()))
}

func (s *server) saveTarget(c echo.Context) error {
	key, err := s.targetKey(c)
	if err != nil {
		return err
	}
	form, err := readForm(c)
	if err != nil {
		return err
	}
	target, err := engine.ParseFillTarget(form)
	if target.Key = key; err == nil {
		_, err = s.engine.SaveFillTarget(c.Request().Context(), target)
	}
	if invalid, ok := errors.AsType[*engine.InvalidError](err); ok {
		page := targetPage(key, form)
		page.Notice = templates.Notice{Kind: templates.Failure, Text: fmt.Sprintf("The target is not saved, because of its %s: %s.",
			strings.ReplaceAll(invalid.Field, "_", " "), invalid.Reason)}
		return s.renderStatus(c, http.StatusBadRequest, page)
	} else if err != nil {
		return err
	}
	describeChange(c, "saved the fill target %q", target.Name)
	return backToFill(c, "saved")
}

func (s *server) pauseTarget(paused bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		target, err := s.engine.FillTarget(c.Request().Context(), keyInPath(c))
		if err != nil {
			return err
		}
		target.Paused = paused
		if _, err := s.engine.SaveFillTarget(c.Request().Context(), target); err != nil {
			return err
		}
		describeChange(c, "set the fill target %q to paused: %t", target.Name, paused)
		return backToFill(c, "saved")
	}
}

func (s *server) deleteTarget(c echo.Context) error {
	target, err := s.engine.FillTarget(c.Request().Context(), keyInPath(c))
	if err == nil {
		err = s.store.DeleteFillTarget(c.Request().Context(), target.Key)
	}
	if err != nil {
		return err
	}
	describeChange(c, "deleted the fill target %q", target.Name)
	if isAPI(c) {
		return c.NoContent(http.StatusNoContent)
	}
	return backToFill(c, "deleted")
}
