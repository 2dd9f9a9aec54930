package handlers

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/templates"
)

func (s *server) showOverview(c echo.Context) error {
	const latestChanges = 8
	ctx := c.Request().Context()
	stats, err := s.engine.Stats(ctx)
	if err != nil {
		return err
	}
	page := &templates.OverviewPage{Puzzles: stats.Total, Ungraded: stats.Ungraded}
	page.Title = "Admin"
	for _, level := range grade.AllLevels() {
		page.Stock = append(page.Stock, templates.LevelStock{Level: level.String(), Puzzles: stats.Levels[level]})
	}
	if page.Series, err = s.stockViews(ctx); err != nil {
		return err
	}
	if page.Jobs, err = s.jobActivity(ctx); err != nil {
		return err
	}
	if page.Changes, err = s.store.Changes(ctx, 0, latestChanges); err != nil {
		return err
	}
	working, err := s.store.HasWorker(ctx)
	if err != nil {
		return err
	}
	if !working {
		page.Notice = templates.Notice{Kind: templates.Warning,
			Text: "No worker is running, so imports, grading and planning wait. Run sudokudb worker, or serve without --no-jobs."}
	}
	return s.render(c, page)
}

// jobActivity leaves out the kinds of job that have only finished well.
func (s *server) jobActivity(ctx context.Context) ([]templates.JobActivity, error) {
	counts, err := s.store.JobCounts(ctx)
	byKind := map[string]templates.JobActivity{}
	for _, count := range counts {
		activity := byKind[count.Kind]
		activity.Kind = strings.ReplaceAll(count.Kind, "_", " ")
		switch count.State {
		case "completed", "cancelled":
			continue
		case "running":
			activity.Running += count.Jobs
		case "discarded":
			activity.Failed += count.Jobs
		default:
			activity.Waiting += count.Jobs
		}
		byKind[count.Kind] = activity
	}
	return slices.SortedFunc(maps.Values(byKind), func(a, b templates.JobActivity) int { return strings.Compare(a.Kind, b.Kind) }), err
}
