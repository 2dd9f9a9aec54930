package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/store"
)

// historyBudget grades any puzzle that a newspaper prints. What outruns it keeps a lower bound.
const historyBudget = 10 * grade.QuickBudget

// HistoryReport says what an import of history did. Every row is recorded, pinned, known or refused.
type HistoryReport struct {
	Recorded int `json:"recorded"`
	// Pinned counts the rows whose date is still to come.
	Pinned int `json:"pinned"`
	// Known counts the rows that the series had already, with that puzzle on that date.
	Known   int `json:"known"`
	Refused int `json:"refused"`
	// Repeats counts the recorded rows whose puzzle has run on another occasion too.
	Repeats int `json:"repeats"`
	// Reopened counts the planned dates, of any series, that lost their puzzle to the history.
	Reopened int `json:"reopened"`
	// First and Last span the rows that were not refused.
	First   *calendar.Date  `json:"first"`
	Last    *calendar.Date  `json:"last"`
	Remarks []HistoryRemark `json:"remarks"`
}

// HistoryRemark is something to know about a row.
type HistoryRemark struct {
	Place string `json:"place"`
	// Kind is "refused", "repeat", "reopened", "extra" for a further puzzle on one date, or "doubt"
	// for a grid that may not have been read as it was meant, or a date without one.
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// ImportHistory records what a series printed before, so that none of it is planned again. It is
// all or nothing, and importing a file twice changes nothing. A preview only reports.
//
// If the file's dates can be read in more than one way, the error is a *calendar.AmbiguousError or
// a *DateColumnError.
func (e *Engine) ImportHistory(ctx context.Context, slug string, file HistoryFile, preview bool) (HistoryReport, error) {
	s, err := e.Series(ctx, slug)
	if err != nil {
		return HistoryReport{}, err
	}
	rows, err := file.read(s.Today(e.now()))
	if err != nil {
		var order *calendar.AmbiguousError
		var column *DateColumnError
		if !errors.As(err, &order) && !errors.As(err, &column) {
			err = Invalid("file", "%v", err)
		}
		return HistoryReport{}, err
	}
	slices.SortStableFunc(rows, func(a, b historyRow) int { return cmp.Compare(a.date, b.date) })
	forms, err := e.prepareHistory(ctx, s, rows, preview)
	if err != nil {
		return HistoryReport{}, err
	}

	var m *historyMerge
	err = e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) (err error) {
		if m, err = beginHistoryMerge(ctx, tx, s, forms); err != nil {
			return err
		}
		for _, row := range rows {
			m.merge(row)
		}
		if preview {
			return nil
		}
		if err := tx.Remove(ctx, m.removed...); err != nil {
			return err
		}
		return tx.Add(ctx, m.added...)
	})
	if err != nil {
		return HistoryReport{}, err
	}
	if !preview {
		if err := e.listReleased(ctx); err != nil {
			e.logger.WarnContext(ctx, "imported history is not in the catalogue yet; the planning job will enter it", "error", err)
		}
		e.nudgePlanner(ctx)
	}
	return m.report, nil
}

// prepareHistory proves and grades the rows' puzzles, and returns their canonical forms.
func (e *Engine) prepareHistory(ctx context.Context, s *Series, rows []historyRow, preview bool) ([]string, error) {
	var candidates []*candidate
	forms, now := []string{}, e.now()
	for i := range rows {
		row := &rows[i]
		if row.vacant {
			continue
		}
		if row.refusal == nil {
			row.puzzle.Entry, row.refusal = properEntry(row.grid)
		}
		if row.refusal != nil {
			continue
		}
		if s.Release(row.date).After(now) {
			row.puzzle.budget = pinBudget
		} else if !preview {
			row.puzzle.budget = historyBudget
		}
		candidates, forms = append(candidates, &row.puzzle), append(forms, row.puzzle.Canonical)
	}
	return forms, e.gradeCandidates(ctx, candidates)
}

// historyMerge works rows into a picture of the plan, from the earliest date on.
type historyMerge struct {
	series *Series
	now    time.Time
	byForm map[string][]store.Publication
	shown  map[calendar.Date]store.Publication // of this series

	added   []store.Publication
	removed []int32
	report  HistoryReport
}

func beginHistoryMerge(ctx context.Context, tx *store.PlanTx, s *Series, forms []string) (*historyMerge, error) {
	m := &historyMerge{
		series: s, now: tx.Now(), byForm: map[string][]store.Publication{}, shown: map[calendar.Date]store.Publication{},
		report: HistoryReport{Remarks: []HistoryRemark{}},
	}
	used, err := tx.Publications(ctx, store.PublicationFilter{Canonicals: forms})
	if err != nil {
		return nil, err
	}
	for _, p := range used {
		m.byForm[p.Canonical] = append(m.byForm[p.Canonical], p)
	}
	shown, err := tx.Publications(ctx, store.PublicationFilter{SeriesKey: s.key, Shown: true})
	for _, p := range shown {
		m.shown[calendar.DateOf(p.Date)] = p
	}
	return m, err
}

func (m *historyMerge) merge(row historyRow) {
	if row.vacant {
		m.remark(row, "doubt", "%s", row.doubt)
		return
	}
	p := m.series.publication(row.date, row.puzzle.Entry, store.ByHistory, row.puzzle.listed)
	// A planner's pick that has gone to print is pinned, or it could still be taken back.
	sameOccasion := func(other store.Publication) bool {
		return other.SeriesKey == p.SeriesKey && other.Date.Equal(p.Date) && !m.plannersPick(other)
	}
	switch {
	case row.refusal != nil:
	case slices.ContainsFunc(m.byForm[p.Canonical], sameOccasion):
		m.report.Known++
	case m.pending(p):
		row.refusal = m.pin(row, p)
	default:
		m.record(row, p)
	}
	if row.refusal != nil {
		m.report.Refused++
		m.remark(row, "refused", "%v", row.refusal)
		return
	}
	if row.doubt != "" {
		m.remark(row, "doubt", "%s", row.doubt)
	}
	m.report.First, m.report.Last = cmp.Or(m.report.First, &row.date), &row.date
}

// record keeps a row of the past whatever else is true of its puzzle or its date.
func (m *historyMerge) record(row historyRow, p store.Publication) {
	m.reopenPlanned(row)
	if others := m.byForm[p.Canonical]; len(others) > 0 {
		m.report.Repeats++
		m.remark(row, "repeat", "the puzzle of %s also %s%s; both are kept", row.date, whereItRuns(others[0], m.now), disguise(others[0].Look, p.Look))
	}
	if _, taken := m.shown[row.date]; taken {
		p.Shown = false
		m.remark(row, "extra", "%s has a puzzle already, which stays on its page; this one is recorded as run too", row.date)
	}
	m.report.Recorded++
	m.add(row.date, p)
}

// pin takes a row that has gone to print ahead of its date. It overrules the planner, but not an editor.
func (m *historyMerge) pin(row historyRow, p store.Publication) error {
	if row.date > m.series.Today(m.now)+maxPlanDays {
		return fmt.Errorf("%s is more than %d days away", row.date, maxPlanDays)
	}
	if others := m.byForm[p.Canonical]; len(others) > 0 && !m.plannersPick(others[0]) {
		return fmt.Errorf("%s is still to come, and its puzzle %s%s", row.date, whereItRuns(others[0], m.now), disguise(others[0].Look, p.Look))
	}
	if p.Grade == nil || !p.Grade.Exact {
		return errRatingUnknown
	}
	if current, taken := m.shown[row.date]; taken && !m.plannersPick(current) {
		return fmt.Errorf("%s is still to come, and another puzzle is pinned to it", row.date)
	} else if taken {
		m.remove(current)
	}
	m.reopenPlanned(row)
	p.ChosenBy = store.ByEditor
	m.report.Pinned++
	m.add(row.date, p)
	return nil
}

func (m *historyMerge) reopenPlanned(row historyRow) {
	// A planned puzzle has no other publication.
	if others := m.byForm[row.puzzle.Canonical]; len(others) > 0 && m.pending(others[0]) {
		m.report.Reopened++
		m.remark(row, "reopened", "the puzzle of %s was planned in %s for %s, which is now open again",
			row.date, others[0].SeriesName, calendar.DateOf(others[0].Date))
		m.remove(others[0])
	}
}

func (m *historyMerge) pending(p store.Publication) bool { return p.ReleaseAt.After(m.now) }

func (m *historyMerge) plannersPick(p store.Publication) bool {
	return m.pending(p) && p.ChosenBy == store.ByPlanner
}

func (m *historyMerge) add(d calendar.Date, p store.Publication) {
	m.added, m.byForm[p.Canonical] = append(m.added, p), append(m.byForm[p.Canonical], p)
	if p.Shown {
		m.shown[d] = p
	}
}

func (m *historyMerge) remove(planned store.Publication) {
	m.removed = append(m.removed, planned.Key)
	delete(m.byForm, planned.Canonical)
	if planned.SeriesKey == m.series.key {
		delete(m.shown, calendar.DateOf(planned.Date))
	}
}

func (m *historyMerge) remark(row historyRow, kind, format string, args ...any) {
	m.report.Remarks = append(m.report.Remarks, HistoryRemark{row.place, kind, fmt.Sprintf(format, args...)})
}
