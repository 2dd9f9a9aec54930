package handlers

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/templates"
)

// maxHistoryForm has room for the file in base 64, as it comes back after a question or a preview.
const maxHistoryForm = engine.MaxHistoryBytes*4/3 + usualMaxBody

func (s *server) historyPage(c echo.Context) (*templates.HistoryPage, error) {
	series, err := s.series(c)
	if err != nil {
		return nil, err
	}
	return &templates.HistoryPage{
		Header: templates.Header{Title: "Import history"},
		Series: seriesLabel(series), MaxRows: engine.MaxHistoryRows, MaxMB: engine.MaxHistoryBytes >> 20,
	}, nil
}

func (s *server) showHistoryForm(c echo.Context) error {
	page, err := s.historyPage(c)
	if err != nil {
		return err
	}
	return s.render(c, page)
}

func (s *server) takeHistoryForm(c echo.Context) error {
	page, err := s.historyPage(c)
	if err != nil {
		return err
	}
	file, err := readHistoryForm(c.Request())
	if err != nil {
		return err
	}
	preview := c.Request().PostFormValue("confirm") == ""
	report, err := s.importHistory(c, file, preview)
	page.FileName, page.File = file.Name, base64.StdEncoding.EncodeToString(file.Content)
	page.Order, page.DateColumn = file.Order, file.DateColumn
	status := http.StatusOK
	if columns, ok := errors.AsType[*engine.DateColumnError](err); ok {
		page.Columns = columns.Headings
	} else if err == nil {
		page.Report = historyReportView(report, preview)
	} else if !errors.As(err, &page.Question) {
		if page.Notice, status = refusalNotice(err); status == 0 {
			return err
		}
	}
	return s.renderStatus(c, status, page)
}

func readHistoryForm(request *http.Request) (file engine.HistoryFile, err error) {
	if err := request.ParseMultipartForm(maxHistoryForm); err != nil {
		return file, unreadableBody(err)
	}
	if err := checkText(request.PostForm); err != nil {
		return file, err
	}
	file.DateColumn = request.PostFormValue("date_column")
	if file.Order, err = calendar.ParseOrder(request.PostFormValue("dates")); err != nil {
		return file, engine.Invalid("dates", "%v", err)
	}
	if upload, about, missing := request.FormFile("file"); missing == nil {
		defer upload.Close()
		file.Name = printable(about.Filename)
		file.Content, err = io.ReadAll(upload)
	} else {
		file.Name = request.PostFormValue("name")
		file.Content, err = base64.StdEncoding.DecodeString(request.PostFormValue("kept"))
	}
	if err != nil {
		return file, unreadableBody(err)
	}
	return file, nil
}

func historyReportView(r engine.HistoryReport, preview bool) *templates.HistoryReport {
	view := &templates.HistoryReport{
		Preview: preview, Recorded: r.Recorded, Pinned: r.Pinned, Known: r.Known, Repeats: r.Repeats, Reopened: r.Reopened, Refused: r.Refused,
		First: r.First, Last: r.Last,
	}
	for _, remark := range r.Remarks {
		view.Remarks = append(view.Remarks, templates.HistoryRemark(remark))
	}
	return view
}
