package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/store"
)

// The limits of an import, besides those of package format.
const (
	// MaxUpload is the most bytes in a file that is uploaded or piped in.
	MaxUpload = 2 << 30
	// maxRefusals is the most lines that may be refused before the import is given up.
	maxRefusals = 5_000_000
	// keepDryRun is how long a dry run's upload is kept, so that it can be imported for real.
	keepDryRun = 24 * time.Hour
)

// CheckImportRequest tidies a request and fills in its defaults. Its errors are InvalidErrors.
func CheckImportRequest(r store.ImportRequest) (store.ImportRequest, error) {
	// The file's name is not the admin's to choose, so it is mended rather than refused.
	name := strings.ToValidUTF8(r.Name[strings.LastIndexAny(r.Name, `/\`)+1:], "\uFFFD")
	name = strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
	r.Name = cmp.Or(strings.TrimSpace(fmt.Sprintf("%.*s", store.MaxSourceName, name)), "upload")
	r.Source, r.Credit, r.Licence = cmp.Or(strings.TrimSpace(r.Source), r.Name), strings.TrimSpace(r.Credit), strings.TrimSpace(r.Licence)
	err := checkLine("source", r.Source, store.MaxSourceName)
	if err == nil && r.Credit != "" {
		err = checkLine("credit", r.Credit, store.MaxSourceText)
	}
	if err == nil && r.Licence != "" {
		err = checkLine("licence", r.Licence, store.MaxSourceText)
	}
	return r, err
}

// Upload is a file that the database holds, and that is not an import until it is queued.
type Upload struct {
	engine *Engine
	claim  *store.ImportClaim
}

// ReceiveUpload keeps a file in the database, where any worker can read it. Close must follow.
func (e *Engine) ReceiveUpload(ctx context.Context, in io.Reader) (*Upload, error) {
	claim, err := e.store.BeginImport(ctx, store.ImportReceiving, store.ImportRequest{}, 0)
	if err != nil {
		return nil, err
	}
	u := &Upload{e, claim}
	if err := u.receive(ctx, in); err != nil {
		u.Close(ctx)
		return nil, err
	}
	return u, nil
}

func (u *Upload) receive(ctx context.Context, in io.Reader) error {
	part := make([]byte, store.UploadPart)
	for {
		// io.ReadFull would make the end of the file look like a connection that was cut.
		var n int
		var err error
		for n < len(part) && err == nil {
			var more int
			more, err = in.Read(part[n:])
			n += more
		}
		switch size := u.claim.Size + int64(n); {
		case err != nil && !errors.Is(err, io.EOF):
			return &UploadError{err}
		case size > MaxUpload:
			return Invalid("file", "it is larger than the limit of %s", format.ByteSize(MaxUpload))
		case size == 0:
			return Invalid("file", "%v", format.ErrEmpty)
		case n > 0:
			if err := u.claim.AddPart(ctx, part[:n]); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
}

// UploadError is the sender's failure to deliver a whole file.
type UploadError struct{ Err error }

func (e *UploadError) Error() string { return "the upload broke off: " + e.Err.Error() }
func (e *UploadError) Unwrap() error { return e.Err }

// Queue leaves the upload for a job to import.
func (u *Upload) Queue(ctx context.Context, r store.ImportRequest) (store.Import, error) {
	r, err := CheckImportRequest(r)
	if err == nil {
		err = u.claim.Queue(ctx, r)
	}
	if err != nil {
		return store.Import{}, err
	}
	u.claim.Release()
	u.engine.wakeImporter(ctx)
	return u.claim.Import, nil
}

// Close drops the upload unless it was queued.
func (u *Upload) Close(ctx context.Context) {
	if u.claim.State == store.ImportReceiving {
		u.engine.tidyImport(ctx, u.claim)
	}
	u.claim.Release()
}

// tidyImport clears up even if ctx has ended. Should it fail, the import is still due and a job tries again.
func (e *Engine) tidyImport(ctx context.Context, claim *store.ImportClaim) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	if err := claim.Tidy(ctx, keepDryRun); err != nil {
		e.logger.WarnContext(ctx, "could not clear up after an import", "import", claim.Key, "error", err)
	}
}

// Import returns the import with this number, or an AbsentError.
func (e *Engine) Import(ctx context.Context, key int32) (store.Import, error) {
	i, err := e.store.Import(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		err = &AbsentError{fmt.Sprintf("There is no import %d.", key)}
	}
	return i, err
}

// CancelImport stops an import. What it has entered so far stays, and can be undone.
func (e *Engine) CancelImport(ctx context.Context, key int32) (store.Import, error) {
	i, err := e.store.CancelImport(ctx, key)
	return i, e.afterImportChange(ctx, key, err, "only one that is queued or running can be cancelled")
}

// UndoImport has a job remove an import's sightings, and then the entries that are left with no
// sighting, plan or publication.
func (e *Engine) UndoImport(ctx context.Context, key int32) (store.Import, error) {
	i, err := e.store.BeginUndo(ctx, key)
	return i, e.afterImportChange(ctx, key, err, "only a real import that has ended can be undone, and only once")
}

// UndoImportNow is UndoImport in the foreground. It also goes on with an undo that was interrupted.
func (e *Engine) UndoImportNow(ctx context.Context, key int32) (store.Import, error) {
	i, err := e.Import(ctx, key)
	if err == nil && i.State != store.ImportUndoing {
		i, err = e.UndoImport(ctx, key)
	}
	for err == nil && i.State == store.ImportUndoing {
		i, err = e.store.UndoSome(ctx, key)
	}
	return i, err
}

// ApplyDryRun queues a real import of a dry run's upload, and returns the new import.
func (e *Engine) ApplyDryRun(ctx context.Context, key int32, actor string) (store.Import, error) {
	i, err := e.store.ApplyDryRun(ctx, key, actor)
	return i, e.afterImportChange(ctx, key, err, "only an uploaded dry run that is done can be imported for real, once and within a day")
}

// afterImportChange wakes a job for a change that was made, or explains one that the import's state forbade.
func (e *Engine) afterImportChange(ctx context.Context, key int32, err error, rule string) error {
	if err == nil {
		e.wakeImporter(ctx)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	i, err := e.Import(ctx, key)
	if err != nil {
		return err
	}
	return refuseEdit("Import %d is %s: %s.", key, i.State, rule)
}
