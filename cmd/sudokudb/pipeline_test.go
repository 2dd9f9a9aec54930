package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/spf13/cobra"
)

// runTestPipeline runs an answerFunc over the input, one grid to a batch.
func runTestPipeline(t *testing.T, input string, answer answerFunc) (stdout, stderr string, err error) {
	var p pipeline
	var out, errs strings.Builder
	cmd := &cobra.Command{SilenceErrors: true, SilenceUsage: true, RunE: func(cmd *cobra.Command, _ []string) error {
		return p.run(cmd, nil, 1, answer)
	}}
	p.addFlags(cmd)
	cmd.SetArgs([]string{"--jobs", "2"})
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&errs)
	err = cmd.ExecuteContext(t.Context())
	return out.String(), errs.String(), err
}

func TestPipelineKeepsOrderAndNamesRefusedLines(t *testing.T) {
	var input, wantOut, wantErr strings.Builder
	for line := 1; line <= 5000; line++ {
		if line%997 == 0 {
			input.WriteString(solvableGrid[1:] + "\n")
			fmt.Fprintf(&wantErr, "line %d", line)
			continue
		}
		grid := []byte(solvableSolution)
		grid[line%81], grid[line/81] = '.', '.'
		fmt.Fprintf(&input, "%s\n", grid)
		fmt.Fprintf(&wantOut, "%s\tunique\t%s\n", grid, solvableSolution)
	}
	for _, jobs := range []string{"1", "2", "7"} {
		got := call(t, input.String(), "solve", "--jobs", jobs)
		places := ""
		for line := range strings.Lines(got.stderr) {
			place, reason, _ := strings.Cut(line, ":")
			if places += place; !strings.Contains(reason, "80") {
				t.Errorf("the reason is %q", reason)
			}
		}
		if got.status != exitSomeRefused || got.stdout != wantOut.String() || places != wantErr.String() {
			t.Errorf("%s jobs: status %d, %d bytes out, errors %q", jobs, got.status, len(got.stdout), got.stderr)
		}
	}
}

func TestPipelineAnswersEachLineBeforeTheNext(t *testing.T) {
	for _, jobs := range []string{"1", "2"} {
		// In the bubble, an answer that never comes is a deadlock and not a hang.
		synctest.Test(t, func(t *testing.T) {
			stdin, feed := io.Pipe()
			answers, stdout := io.Pipe()
			status := make(chan int)
			go func() { status <- run(t.Context(), []string{"solve", "--jobs", jobs}, stdin, stdout, io.Discard) }()
			lines := bufio.NewScanner(answers)
			for range 3 {
				fmt.Fprintln(feed, solvableGrid)
				if !lines.Scan() || !strings.HasSuffix(lines.Text(), solvableSolution) {
					t.Errorf("the answer is %q", lines.Text())
				}
			}
			feed.Close()
			if got := <-status; got != exitDone {
				t.Errorf("status %d", got)
			}
		})
	}
}

func TestPipelineWorksOnPastASlowGrid(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const count = 3000
		lastDone := make(chan struct{})
		stdout, _, err := runTestPipeline(t, strings.Repeat(solvableGrid+"\n", count), func(_ context.Context, b *gridBatch) error {
			switch b.ordinal(0) {
			case 0:
				<-lastDone
			case count - 1:
				close(lastDone)
			}
			b.out = fmt.Appendln(b.out, b.ordinal(0))
			return nil
		})
		if err != nil || !strings.HasPrefix(stdout, "0\n1\n") || strings.Count(stdout, "\n") != count {
			t.Errorf("%v, %.20q", err, stdout)
		}
	})
}

func TestPipelineRefusesImproperPuzzlesOnRequest(t *testing.T) {
	unsolvable := "12345678." + "........9" + emptyGridText[18:]
	stdout, stderr, err := runTestPipeline(t, eachVerdictInput+unsolvable, func(_ context.Context, b *gridBatch) error {
		for _, g := range b.puzzles() {
			b.out = g.Append(b.out)
		}
		return nil
	})
	want := "line 2: several solutions\nline 3: clash: digit 1 stands twice in row 1, at r1c1 and r1c2\nline 4: no solution\n"
	if stdout != solvableGrid || stderr != want || !errors.Is(err, errSomeRefused) {
		t.Errorf("%q, %q, %v", stdout, stderr, err)
	}
}

func TestPipelineStopsAtAnError(t *testing.T) {
	input, failure := strings.Repeat(solvableGrid+"\n", 5000), errors.New("no room")
	if _, _, err := runTestPipeline(t, input, func(context.Context, *gridBatch) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("a failed answer gives %v", err)
	}
	closed, stdout := io.Pipe()
	closed.CloseWithError(failure)
	var stderr strings.Builder
	if status := run(t.Context(), []string{"solve"}, strings.NewReader(input), stdout, &stderr); status != exitFailed || !strings.Contains(stderr.String(), "no room") {
		t.Errorf("a failed write gives status %d and %q", status, stderr.String())
	}
}

func TestPipelineInputsAndFlags(t *testing.T) {
	file := filepath.Join(t.TempDir(), "list.txt")
	if err := os.WriteFile(file, []byte(solvableGrid+"\r\n"+solvableGrid[1:]+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file+".empty", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		stdin         string
		args          []string
		status, lines int
		stderr        string
	}{
		{"", nil, exitDone, 0, ""},
		{"", []string{file + ".empty"}, exitFailed, 0, "the file is empty"},
		{solvableGrid, []string{file, "-"}, exitSomeRefused, 2, "list.txt:2: "},
		{solvableGrid, []string{"-", file + ".missing"}, exitFailed, 1, "list.txt.missing"},
		{"Dear editor,\n", nil, exitFailed, 0, "no puzzles"},
		{"", []string{"--jobs", "0"}, exitWrongCall, 0, "--jobs"},
		{"", []string{"--jobs", "1025"}, exitWrongCall, 0, "--jobs"},
	} {
		got := call(t, c.stdin, append([]string{"solve"}, c.args...)...)
		if got.status != c.status || strings.Count(got.stdout, "\n") != c.lines || !strings.Contains(got.stderr, c.stderr) {
			t.Errorf("%q %v: %+v", c.stdin, c.args, got)
		}
	}
}
