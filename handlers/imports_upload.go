package handlers

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
)

var importFields = []string{"name", "source", "credit", "licence", "dry_run"}

// receiveImport keeps the request's file and queues its import. The file is the body, or in a
// multipart form the field "file" or "text". It adds the form's other fields to fields.
func (s *server) receiveImport(c echo.Context, fields url.Values) (store.Import, error) {
	ctx := c.Request().Context()
	// A slip in the address is better found before half a gigabyte has come.
	if _, err := importRequestOf(c, fields); err != nil {
		return store.Import{}, err
	}
	var upload *engine.Upload
	form, err := c.Request().MultipartReader()
	if err == nil {
		upload, err = s.receiveImportForm(ctx, form, fields)
	} else {
		upload, err = s.engine.ReceiveUpload(ctx, c.Request().Body)
	}
	if upload != nil {
		defer upload.Close(ctx)
	}
	if broken, ok := errors.AsType[*engine.UploadError](err); ok {
		err = unreadableBody(broken.Err)
	}
	if err != nil {
		return store.Import{}, err
	}
	request, err := importRequestOf(c, fields)
	if err != nil {
		return store.Import{}, err
	}
	i, err := upload.Queue(ctx, request)
	if err == nil && i.DryRun {
		describeChange(c, "began dry run %d, of %s", i.Key, i.Name)
	} else if err == nil {
		describeChange(c, "began import %d, of %s", i.Key, i.Name)
	}
	return i, err
}

// receiveImportForm may return an upload with an error, which must be closed all the same.
func (s *server) receiveImportForm(ctx context.Context, form *multipart.Reader, fields url.Values) (upload *engine.Upload, err error) {
	const mostParts, longestField = 20, 4 << 10
	for range mostParts {
		part, err := form.NextPart()
		if err == io.EOF && upload == nil { //nolint:errorlint // a form that is cut short gives a wrapped EOF
			return nil, engine.Invalid("file", "choose a file, or paste some puzzles")
		} else if err == io.EOF { //nolint:errorlint // the same
			return upload, nil
		} else if err != nil {
			return upload, unreadableBody(err)
		}
		if field := part.FormName(); field != "file" && field != "text" {
			value, err := io.ReadAll(io.LimitReader(part, longestField))
			if err != nil {
				return upload, unreadableBody(err)
			}
			fields.Set(field, string(value))
			continue
		}
		content := bufio.NewReader(part)
		if start, err := content.Peek(content.Size()); errors.Is(err, io.EOF) && part.FileName() == "" && strings.TrimSpace(string(start)) == "" {
			continue
		}
		if upload != nil {
			return upload, engine.Invalid("file", "send one file or one text at a time; several files can go in a zip")
		}
		fields.Set("name", cmp.Or(fields.Get("name"), strings.ToValidUTF8(part.FileName(), "\uFFFD"), "pasted text"))
		if upload, err = s.engine.ReceiveUpload(ctx, content); err != nil {
			return nil, err
		}
	}
	return upload, newProblem(http.StatusBadRequest, "The form has more than %d fields.", mostParts)
}

func importRequestOf(c echo.Context, fields url.Values) (store.ImportRequest, error) {
	if err := checkText(fields); err != nil {
		return store.ImportRequest{}, err
	}
	// A misspelt dry_run must not pass for a real import.
	for name := range fields {
		if !slices.Contains(importFields, name) {
			return store.ImportRequest{}, engine.Invalid(name, "there is no such parameter; an import takes %s", strings.Join(importFields, ", "))
		}
	}
	dryRun, err := strconv.ParseBool(fields.Get("dry_run"))
	if err != nil && fields.Has("dry_run") {
		return store.ImportRequest{}, engine.Invalid("dry_run", "use true or false")
	}
	return engine.CheckImportRequest(store.ImportRequest{Name: fields.Get("name"), Source: fields.Get("source"),
		Credit: fields.Get("credit"), Licence: fields.Get("licence"), DryRun: dryRun, Actor: adminName(c)})
}
