package engine

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// puzzlesToImport makes different minimal puzzles.
func puzzlesToImport(seed uint64, count int) []sudoku.Grid {
	rng := rand.New(rand.NewPCG(seed, 4))
	reductions := make([]solve.Reduction, count)
	for i := range reductions {
		reductions[i] = solve.Reduction{Puzzle: solve.RandomGrid(rng)}
		for _, c := range rng.Perm(sudoku.Cells) {
			reductions[i].Order = append(reductions[i].Order, sudoku.Cell(c))
		}
	}
	solve.MinimizeMany(reductions)
	grids := make([]sudoku.Grid, count)
	for i := range grids {
		grids[i] = reductions[i].Puzzle
	}
	return grids
}

func listOf(grids ...sudoku.Grid) string {
	var text []byte
	for _, g := range grids {
		text = append(g.Append(text), '\n')
	}
	return string(text)
}

func scrambled(rng *rand.Rand, grids ...sudoku.Grid) []sudoku.Grid {
	disguises := make([]sudoku.Grid, len(grids))
	for i, g := range grids {
		disguises[i] = sudoku.RandomTransform(rng).Apply(g)
	}
	return disguises
}

// aBatchOfHeadings puts what follows it in another batch, cheaply.
var aBatchOfHeadings = strings.Repeat("# heading\n", importBatch)

func (n *newsroom) importText(r store.ImportRequest, content string) store.Import {
	n.t.Helper()
	importer := n.NewImporter(2)
	defer importer.Close(n.t.Context())
	i, err := importer.Import(n.t.Context(), r, strings.NewReader(content), int64(len(content)), nil)
	n.check(err)
	return i
}

func (n *newsroom) upload(r store.ImportRequest, content string) store.Import {
	n.t.Helper()
	upload, err := n.ReceiveUpload(n.t.Context(), strings.NewReader(content))
	n.check(err)
	defer upload.Close(n.t.Context())
	i, err := upload.Queue(n.t.Context(), r)
	n.check(err)
	return i
}

// workImports does what the job would, and returns one import as it then stands.
func (n *newsroom) workImports(key int32) store.Import {
	n.t.Helper()
	n.check((&importWorker{engine: n.Engine, jobs: &jobs{threads: 1}}).Work(n.t.Context(), nil))
	i, err := n.Import(n.t.Context(), key)
	n.check(err)
	return i
}

// stopAfterOneBatch leaves an import as a killed worker would.
func (n *newsroom) stopAfterOneBatch() {
	n.t.Helper()
	ctx, kill := context.WithCancel(n.t.Context())
	defer kill()
	claim, err := n.store.ClaimImport(ctx)
	n.check(err)
	defer claim.Release()
	if _, err := n.anotherProcess().store.ClaimImport(ctx); !errors.Is(err, store.ErrNotFound) {
		n.t.Fatalf("a second claim: %v", err)
	}
	run := importRun{claim: claim, file: claim.Upload(ctx), trialKey: claim.Key, observe: func(store.Import, []store.ReportLine) { kill() }}
	if err := run.run(ctx); !errors.Is(err, context.Canceled) || claim.Records() != importBatch {
		n.t.Fatalf("stopped after %d records: %v", claim.Records(), err)
	}
}

// wantReport compares the lines that were not skipped.
func (n *newsroom) wantReport(i store.Import, want ...string) {
	n.t.Helper()
	lines, _, err := n.ImportLines(n.t.Context(), i, "", 0, 1<<20)
	n.check(err)
	var got []string
	for _, l := range lines {
		if l.Outcome != store.LineSkipped {
			got = append(got, strings.Join(strings.Fields(fmt.Sprintf("%s:%d %s %s %s", l.File, l.Line, l.Outcome, l.Earlier(), strings.Join(l.Cells, " "))), " "))
		}
	}
	if !slices.Equal(got, want) || int64(len(lines)) != i.Records() {
		n.t.Errorf("%d lines for %+v:\ngot  %q\nwant %q", len(lines), i.ImportCounts, got, want)
	}
}

// wantCatalogue also checks the counts that are kept of it.
func (n *newsroom) wantCatalogue(want ...sudoku.Grid) {
	n.t.Helper()
	var got strings.Builder
	n.check(n.Export(n.t.Context(), &got, Export{}, nil))
	wrong, err := n.store.WrongCounts(n.t.Context())
	if got.String() != listOf(want...) || len(wrong) > 0 || err != nil {
		n.t.Errorf("the catalogue has\n%swant\n%swrong counts: %v, %v", &got, listOf(want...), wrong, err)
	}
}

func TestADryRunAndAnImportGiveTheSameReport(t *testing.T) {
	n := newNewsroom(t)
	p := puzzlesToImport(1, 3)
	n.importText(store.ImportRequest{Name: "old"}, listOf(p[0]))
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, member := range [][2]string{
		{"a", listOf(p[0], scrambled(n.rng, p[0])[0], p[1], p[1]) + "11" + strings.Repeat(".", 79) + "\n"},
		{"b", listOf(p[2]) + aBatchOfHeadings + listOf(scrambled(n.rng, p[1])[0], p[2])},
	} {
		out, _ := archive.Create(member[0])
		_, _ = io.WriteString(out, member[1])
	}
	n.check(archive.Close())
	want := []string{"z/a:1 duplicate", "z/a:2 isomorph", "z/a:3 added", "z/a:4 duplicate line 3", "z/a:5 refused r1c1 r1c2", "z/b:1 added",
		fmt.Sprintf("z/b:%d isomorph line 3 of z/a", importBatch+2), fmt.Sprintf("z/b:%d duplicate line 1", importBatch+3)}

	trial := n.upload(store.ImportRequest{Name: "z", DryRun: true}, packed.String())
	n.stopAfterOneBatch()
	n.wantReport(n.workImports(trial.Key), want...)
	n.wantCatalogue(p[0])

	applied, err := n.ApplyDryRun(t.Context(), trial.Key, "editor")
	n.check(err)
	n.stopAfterOneBatch()
	applied = n.workImports(applied.Key)
	n.wantReport(applied, want...)
	n.wantCatalogue(p...)
	if applied.State != store.ImportDone || applied.HasUpload {
		t.Errorf("it should be done, and its file dropped: %+v", applied)
	}
	_, err = n.ApplyDryRun(t.Context(), trial.Key, "editor")
	n.wantError(err, "once")
}

func TestWhyAGridIsRefused(t *testing.T) {
	p := puzzlesToImport(2, 1)[0]
	solution := solve.Solve(p).Solution
	wrong, sparse, halfEmpty := p, solution, solution
	clear(sparse[16:])
	clear(halfEmpty[:18])
	for c, candidates := range p.Candidates() {
		if others := candidates &^ solution[c].Set(); others != 0 {
			wrong[c] = others.First()
			break
		}
	}
	for g, want := range map[sudoku.Grid]string{{}: "empty", solution: "a solution, not a puzzle", wrong: "no solution", sparse: "16 givens",
		halfEmpty: "more than one solution: r1c", {5, 0, 5}: "digit 5 stands twice in row 1, at r1c1 and r1c3"} {
		if got := whyImproper(g, solve.Solve(g).Verdict).Reason; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", g, got, want)
		}
	}
}

func TestABrokenArchiveStoresNothing(t *testing.T) {
	n := newNewsroom(t)
	var packed bytes.Buffer
	out := gzip.NewWriter(&packed)
	_, _ = io.WriteString(out, listOf(puzzlesToImport(3, 2)...)+aBatchOfHeadings+aBatchOfHeadings)
	n.check(out.Close())
	i := n.workImports(n.upload(store.ImportRequest{Name: "cut.gz"}, packed.String()[:packed.Len()-4]).Key)
	if i.State != store.ImportFailed || !strings.Contains(i.Failure, "incomplete") || i.Records() != 0 || i.HasUpload {
		t.Errorf("%+v", i)
	}
	n.wantCatalogue()
}

func TestAnUploadThatBreaksOffIsNoImport(t *testing.T) {
	n := newNewsroom(t)
	cut := io.MultiReader(strings.NewReader(strings.Repeat("#\n", store.UploadPart)), iotest.ErrReader(io.ErrUnexpectedEOF))
	_, err := n.ReceiveUpload(t.Context(), cut)
	n.wantError(err, "broke off")
	if due, err := n.store.ImportsDue(t.Context()); due || err != nil {
		t.Errorf("something is left of it: %v, %v", due, err)
	}
}

func TestAnUploadIsReadAcrossItsParts(t *testing.T) {
	n := newNewsroom(t)
	p := puzzlesToImport(4, 2)
	n.workImports(n.upload(store.ImportRequest{}, strings.Repeat("\n", store.UploadPart-40)+listOf(p...)).Key)
	n.wantCatalogue(p...)
}

func TestCancelKeepsWhatCameAndUndoRemovesIt(t *testing.T) {
	n := newNewsroom(t)
	p := puzzlesToImport(5, 2)
	content := listOf(p[0]) + aBatchOfHeadings + listOf(p[1])
	i, err := n.NewImporter(1).Import(t.Context(), store.ImportRequest{Name: "f"}, strings.NewReader(content), int64(len(content)), func(i store.Import, _ []store.ReportLine) {
		_, err := n.UndoImport(t.Context(), i.Key)
		if _, cancelErr := n.CancelImport(t.Context(), i.Key); !errors.Is(err, store.ErrConflict) || cancelErr != nil {
			t.Errorf("while it runs, undo gives %v and cancel %v", err, cancelErr)
		}
	})
	if err != nil || i.State != store.ImportCancelled {
		t.Fatalf("%+v, %v", i, err)
	}
	n.wantReport(i, "f:1 added")
	n.wantCatalogue(p[0])
	_, err = n.UndoImport(t.Context(), i.Key)
	n.check(err)
	if i = n.workImports(i.Key); i.State != store.ImportUndone || i.Removed != 1 {
		t.Errorf("%+v", i)
	}
	n.wantCatalogue()
}

func TestUndoSparesWhatOthersHaveSeenOrPlanned(t *testing.T) {
	n := newNewsroom(t)
	p := puzzlesToImport(6, 4)
	n.importText(store.ImportRequest{Source: "before"}, listOf(p[0]))
	i := n.importText(store.ImportRequest{Source: "shared name", Credit: "Desk", Licence: "CC0"}, "x "+p[0].String()+"\n"+listOf(p[1:]...))
	n.importText(store.ImportRequest{Source: "shared name"}, listOf(scrambled(n.rng, p[1])...))
	_, err := n.pin("2027-02-01", p[2].String())
	n.check(err)
	sightings, err := n.store.Sightings(t.Context(), 1)
	if want := "[{{before   1} []} {{shared name Desk CC0 4} [x]}]"; err != nil || fmt.Sprint(sightings) != want {
		t.Errorf("got %v, %v; want %s", sightings, err, want)
	}

	i, err = n.UndoImportNow(t.Context(), i.Key)
	n.check(err)
	n.wantCatalogue(p[:3]...)
	if sightings, _ = n.store.Sightings(t.Context(), 1); len(sightings) != 1 || i.Removed != 1 {
		t.Errorf("%d removed, and %v left", i.Removed, sightings)
	}
	_, err = n.UndoImportNow(t.Context(), i.Key)
	n.wantError(err, "only once")
}

func TestTheImportOfAKilledCommandFails(t *testing.T) {
	n := newNewsroom(t)
	claim, err := n.store.BeginImport(t.Context(), store.ImportRunning, store.ImportRequest{Source: "s"}, 1)
	n.check(err)
	if i := n.workImports(claim.Key); i.State != store.ImportRunning {
		t.Errorf("while its command lives: %+v", i)
	}
	claim.Release()
	if i := n.workImports(claim.Key); i.State != store.ImportFailed || !strings.Contains(i.Failure, "killed") {
		t.Errorf("after its command has died: %+v", i)
	}
}

func TestALostClaimCannotEnterABatchTwice(t *testing.T) {
	n := newNewsroom(t)
	i := n.upload(store.ImportRequest{}, aBatchOfHeadings+listOf(puzzlesToImport(7, 1)...))
	stale, err := n.store.ClaimImport(t.Context())
	n.check(err)
	stale.Release()
	n.stopAfterOneBatch()
	run := importRun{claim: stale, file: stale.Upload(t.Context())}
	if err := run.run(t.Context()); !errors.Is(err, store.ErrImportStopped) {
		t.Errorf("got %v", err)
	}
	n.wantReport(n.workImports(i.Key), fmt.Sprintf("upload:%d added", importBatch+1))
}

func TestOverlappingImportsAtOnce(t *testing.T) {
	n := newNewsroom(t)
	p := puzzlesToImport(8, 900)
	backward := slices.Clone(p[300:])
	slices.Reverse(backward)
	var imports [2]store.Import
	var group sync.WaitGroup
	for who, list := range [][]sudoku.Grid{scrambled(n.rng, p[:600]...), scrambled(n.rng, backward...)} {
		var content string
		for part := range slices.Chunk(list, 150) {
			content += listOf(part...) + aBatchOfHeadings
		}
		importer := n.anotherProcess().NewImporter(1)
		group.Go(func() {
			var err error
			if imports[who], err = importer.Import(t.Context(), store.ImportRequest{Source: "both"}, strings.NewReader(content), int64(len(content)), nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	a, b := imports[0], imports[1]
	total, err := n.CountUpTo(t.Context(), Filter{Sources: []string{"both"}}, 2000)
	wrong, _ := n.store.WrongCounts(t.Context())
	if err != nil || total != 900 || a.Added+b.Added != 900 || a.Added+a.Isomorphs != 600 || b.Added+b.Isomorphs != 600 || len(wrong) > 0 {
		t.Errorf("%d puzzles from %+v and %+v; %v, %v", total, a.ImportCounts, b.ImportCounts, wrong, err)
	}
}

func TestEveryExportImportsAsDuplicates(t *testing.T) {
	n := newNewsroom(t)
	p := puzzlesToImport(9, 8)
	n.importText(store.ImportRequest{Source: `<a>&"`}, listOf(p[:4]...))
	n.check(n.GradeBacklog(t.Context(), 0, 1, func(int) {}))
	n.importText(store.ImportRequest{Source: `<a>&"`}, listOf(p[4:]...))
	for _, output := range format.AllOutputs() {
		var file strings.Builder
		n.check(n.Export(t.Context(), &file, Export{Filter: Filter{Sources: []string{`<a>&"`}}, Output: output, Limit: 7}, nil))
		if i := n.importText(store.ImportRequest{}, file.String()); i.Exact != 7 || i.Records() != 7+i.Skipped || i.Warnings != 0 {
			t.Errorf("%s: %+v", output, i)
		}
	}
}
