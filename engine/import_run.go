package engine

import (
	"context"
	"fmt"
	"io"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

const (
	// importBatch is the records in one transaction, which holds up other writers for a moment.
	importBatch = 4000
	// maxImportThreads is enough to keep the one writer busy, and bounds the batches in memory.
	maxImportThreads = 3
)

// importRun is the one path of every import. One goroutine reads the file, others prove and
// canonicalise its batches, and one enters those in order.
type importRun struct {
	claim    *store.ImportClaim
	file     io.ReaderAt
	threads  int
	trialKey int32
	observe  ImportObserver // may be nil
}

// pendingBatch is a batch whose grids are yet to be judged. Each belongs to a line without an outcome.
type pendingBatch struct {
	store.ImportBatch
	grids  []sudoku.Grid
	places []store.Place
	judged chan struct{}
}

// run goes on from the records that the import has counted already.
func (r *importRun) run(ctx context.Context) error {
	// The claim changes with each batch, so the reader works from a copy.
	start := r.claim.Import
	if start.Records() == 0 {
		file := io.NewSectionReader(&meteredFile{ctx: ctx, file: r.file}, 0, start.Size)
		if err := format.Verify(file, format.Options{Name: start.Name}); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan *pendingBatch, min(max(r.threads-1, 1), maxImportThreads))
	var readErr error
	group.Go(func() error {
		defer close(batches)
		// What was read before a fault still goes in, however far the writer had come.
		readErr = r.read(ctx, start, func(b *pendingBatch) error {
			select {
			case batches <- b:
			case <-ctx.Done():
				return ctx.Err()
			}
			group.Go(func() error {
				defer close(b.judged)
				b.judge()
				return nil
			})
			return nil
		})
		return nil
	})
	group.Go(func() error {
		for b := range batches {
			<-b.judged
			if err := r.claim.Enter(ctx, &b.ImportBatch); err != nil {
				return err
			}
			if r.observe != nil {
				r.observe(r.claim.Import, b.Lines)
			}
			if r.claim.Refused > maxRefusals {
				return fmt.Errorf("%s: %w: more than %d lines were refused", start.Name, format.ErrLimit, maxRefusals)
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return readErr
}

// read sends the file's records in batches, but for those that are done.
func (r *importRun) read(ctx context.Context, start store.Import, send func(*pendingBatch) error) error {
	file := &meteredFile{ctx: ctx, file: r.file}
	var b *pendingBatch
	var names []string
	flush := func() error {
		full := b
		b = nil
		full.FileNames, full.BytesRead, full.TrialKey = names, file.read, r.trialKey
		return send(full)
	}
	done := start.Records()
	err := format.Read(io.NewSectionReader(file, 0, start.Size), format.Options{Name: start.Name, Skipped: true}, func(record *format.Record) error {
		if len(names) == 0 || names[len(names)-1] != record.File {
			if names = append(names, record.File); len(names) > format.MaxMembers {
				return fmt.Errorf("%s: %w: it holds more than %d files", start.Name, format.ErrLimit, format.MaxMembers)
			}
		}
		if done > 0 {
			done--
			return nil
		}
		if b == nil {
			b = &pendingBatch{judged: make(chan struct{})}
			b.Lines = make([]store.ReportLine, 0, importBatch)
		}
		b.add(record, store.Place{File: int32(len(names) - 1), Name: record.File, Line: int32(min(record.Line, math.MaxInt32))}, start.Name)
		if len(b.Lines) == importBatch {
			return flush()
		}
		return nil
	})
	if b != nil && (err == nil || format.IsBadInput(err)) {
		if err := flush(); err != nil {
			return err
		}
	}
	return err
}

func (b *pendingBatch) add(record *format.Record, place store.Place, importName string) {
	line := store.ReportLine{Line: place.Line, Note: record.Note, Warning: record.Warning}
	if record.File != importName {
		line.File = record.File
	}
	switch {
	case record.Skipped:
		line.Outcome, line.Text, line.Note = store.LineSkipped, record.Note, ""
	case record.Refusal != nil:
		refuseLine(&line, record.Refusal)
	default:
		b.grids, b.places = append(b.grids, record.Grid), append(b.places, place)
	}
	b.Lines = append(b.Lines, line)
}

// meteredFile counts the bytes that are read, for the progress bar, and ends with its context.
type meteredFile struct {
	ctx  context.Context
	file io.ReaderAt
	read int64
}

func (f *meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := f.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := f.file.ReadAt(p, offset)
	f.read += int64(n)
	return n, err
}
