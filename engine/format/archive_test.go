package format_test

import (
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sudokudb/sudokudb/engine/format"
)

var bundle = zipped("pack/", "", "pack/README", "Two puzzles.", "__MACOSX/._x", c, "pack/logo.png", "\x89PNG", "pack/empty", "",
	`pack\Thumbs.db`, "\xd0\xcf\x11\xe0",
	"pack/a.gz", gzipped(a), "pack/old.xls", "\xd0\xcf\x11\xe0", "../b.sdk", compact(b))

func TestMembersAreNamed(t *testing.T) {
	var got []string
	for _, r := range mustRead(t, bundle) {
		got = append(got, r.Place())
	}
	if want := "in/pack/a.gz:1 in/pack/old.xls:1 in/../b.sdk:1"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	reads("", bundle, a, "1: Office", b).check(t, iotest.HalfReader(strings.NewReader(bundle)))
}

func bomb() string {
	var packed strings.Builder
	out := gzip.NewWriter(&packed)
	_, _ = out.Write([]byte(a + "\n" + strings.Repeat(" ", 1<<20)))
	out.Close()
	return strings.Repeat(packed.String(), 5000)
}

func TestWholeInputsThatFail(t *testing.T) {
	list := strings.Repeat(a+"\n"+b+"\n", 100)
	packed, archive := gzipped(list), zipped("x", list)
	flipped := func(content string, at int) string {
		return content[:at] + string([]byte{content[at] ^ 1}) + content[at+1:]
	}
	for _, test := range []struct {
		name, content string
		limit         int64
		want          error
		words         string
	}{
		{"empty", "", 0, format.ErrEmpty, "empty"},
		{"gzip cut short", packed[:len(packed)-20], 0, format.ErrDamaged, "incomplete"},
		{"gzip checksum", flipped(packed, len(packed)-6), 0, format.ErrDamaged, "checksum"},
		{"zip cut short", archive[:len(archive)-30], 0, format.ErrDamaged, "incomplete"},
		{"zip content", flipped(archive, 60), 0, format.ErrDamaged, "in/x"},
		{"cut short inside", zipped("x", a, "y.gz", packed[:100]), 0, format.ErrDamaged, "in/y.gz"},
		{"sheet cut short", bareWorkbook("<row>", "", ""), 0, format.ErrDamaged, "s.xml"},
		{"nesting", gzipped(zipped("x", gzipped(packed))), 0, format.ErrLimit, "nested more than 3"},
		{"gzip too large", packed, 4096, format.ErrLimit, "4 KiB"},
		{"zip too large", archive, 4096, format.ErrLimit, "4 KiB"},
		{"bomb", bomb(), 0, format.ErrLimit, "times its size"},
		{"binary", strings.Repeat("\x00\x01\x02\x03 ", 50), 0, format.ErrUnsupported, "binary"},
		{"PDF", "%PDF-1.7\n" + a, 0, format.ErrUnsupported, "PDF"},
		{"OpenDocument", zipped("META-INF/manifest.xml", "<x/>"), 0, format.ErrUnsupported, "OpenDocument"},
	} {
		o := format.Options{Name: "in", MaxUnpacked: test.limit}
		_, readErr := readAll(strings.NewReader(test.content), o)
		for _, err := range []error{readErr, format.Verify(strings.NewReader(test.content), o)} {
			if !errors.Is(err, test.want) || !format.IsBadInput(err) || !strings.HasPrefix(err.Error(), "in") || !strings.Contains(err.Error(), test.words) {
				t.Errorf("%s: got %v, want %v with %q", test.name, err, test.want, test.words)
			}
		}
	}
}

func TestTextWithoutPuzzles(t *testing.T) {
	for content, want := range map[string]error{"quizzes,solutions\n": format.ErrNoPuzzles, " \n": format.ErrNoPuzzles, zipped(): format.ErrNoPuzzles, "<html>" + a: format.ErrUnsupported} {
		if _, err := readAll(strings.NewReader(content), format.Options{Skipped: true}); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", content, err, want)
		}
	}
}

func TestAFailingSourceIsNotBlamedOnTheFile(t *testing.T) {
	lost := errors.New("connection lost")
	for _, content := range []string{a + "\n" + b, gzipped(a + "\n" + b), bundle, openSudoku(zeros(a)), ipuz("sudoku", "", jsonRows(a))} {
		records, err := readAll(io.MultiReader(strings.NewReader(content[:len(content)-12]), iotest.ErrReader(lost)), format.Options{})
		if !errors.Is(err, lost) || format.IsBadInput(err) || len(records) > 0 && records[len(records)-1].Refusal != nil {
			t.Errorf("%q: got %v and %v", content, records, err)
		}
	}
}
