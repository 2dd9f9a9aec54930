package main

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/anneal"
)

const (
	annealSmall         = "1 0 0 0 0 0 1 2 0 1 0 3 4 0 0 0"
	annealSmallSolution = "1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1"
	annealImpossible    = "1 2 0 0 0 0 3 0 0 0 0 3 0 0 0 0"
)

func TestAnnealInstancesAreSolvedTheSameOnAnyJobs(t *testing.T) {
	args := []string{"anneal", "instance", "--order", "3", "--fixed", "0.6", "-n", "6"}
	instances := call(t, "", append(args, "--seed", "5", "--jobs", "1")...)
	unseeded := call(t, "", args...)
	if instances != call(t, "", append(args, "--seed", "5", "--jobs", "3")...) || unseeded == call(t, "", args...) {
		t.Error("the seed alone should decide the instances")
	}
	for _, method := range []string{"lewis", "exact"} {
		got := call(t, instances.stdout, "anneal", "solve", "--method", method, "--seed", "1", "--jobs", "1")
		lines := slices.Collect(strings.Lines(got.stdout))
		if got != call(t, instances.stdout, "anneal", "solve", "--method", method, "--seed", "1", "--jobs", "3") || len(lines) != 6 {
			t.Fatalf("%s: %+v", method, got)
		}
		for i, givens := range slices.Collect(strings.Lines(instances.stdout)) {
			fields := strings.Split(lines[i], "\t")
			_, clash := anneal.Parse(fields[1])
			cells := strings.Fields(fields[1])
			kept := slices.EqualFunc(strings.Fields(givens), cells, func(given, cell string) bool { return given == "0" || given == cell })
			if len(fields) != 3 || fields[0] != "solved" || clash != nil || !kept || slices.Contains(cells, "0") {
				t.Errorf("%s on %s: %s", method, givens, lines[i])
			}
		}
	}
}

func TestAnnealSolveRefusesByLineAndGoesOn(t *testing.T) {
	input := "\uFEFF# comment\r\n" + annealSmall + "\r\n\n1 2 3\n" + strings.Repeat("0 ", annealLineLimit) + "\n" + strings.Repeat(".", 81)
	got := call(t, input, "anneal", "solve", "--method", "exact")
	if got.status != exitSomeRefused || !strings.HasPrefix(got.stdout, "solved\t"+annealSmallSolution+"\t0\nsolved\t") ||
		got.stderr != "line 4: 3 cells, need 16, 81, 256 or 625\nline 5: the line is longer than 65536 bytes\n" {
		t.Errorf("%+v", got)
	}
	if got := call(t, "# comment\r"+annealSmall, "anneal", "solve"); got.status != exitSomeRefused || !strings.Contains(got.stderr, "carriage return") {
		t.Errorf("%+v", got)
	}
	if got := call(t, "", "anneal", "solve", filepath.Join(t.TempDir(), "absent")); got.status != exitFailed || !strings.Contains(got.stderr, "absent") {
		t.Errorf("%+v", got)
	}
}

func TestAnnealSolveTellsRunningOutFromAProof(t *testing.T) {
	for flags, want := range map[string]outcome{
		"--max-moves 500":        {stdout: "unsolved\t" + annealImpossible + "\t500\n"},
		"--method exact":         {stdout: "unsolved\t" + annealImpossible + "\t0\n", stderr: "line 1: proved to have no solution\n"},
		"--method exact --count": {stdout: "unsolved\t" + annealImpossible + "\t0\tnone\n"},
	} {
		if got := call(t, annealImpossible, strings.Fields("anneal solve "+flags)...); got != want {
			t.Errorf("%s: %+v", flags, got)
		}
	}
	var report anneal.Report
	got := call(t, annealSmall, "anneal", "solve", "--method", "exact", "--count", "--json")
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || report.Solutions != anneal.Unique || len(report.Cells) != 16 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAnnealWrongCalls(t *testing.T) {
	for _, args := range []string{"instance --order 6", "instance --fixed 1.5", "instance -n -1", "instance --origin newspaper",
		"solve --method ants", "solve --max-moves 0", "solve --cooling 1", "solve --count",
		"sweep --orders 1", "sweep --fixed 45", "sweep --runs 0", "sweep --max-moves 0"} {
		if got := call(t, "", strings.Fields("anneal "+args)...); got.status != exitWrongCall || got.stdout != "" {
			t.Errorf("%s: %+v", args, got)
		}
	}
}

func TestAnnealSweepInPartsEqualsTheWhole(t *testing.T) {
	csv, svg := filepath.Join(t.TempDir(), "sweep.csv"), filepath.Join(t.TempDir(), "sweep.svg")
	sweep := func(more ...string) outcome {
		return call(t, "", append(strings.Fields("anneal sweep --orders 2 --instances 3 --runs 2"), more...)...)
	}
	whole := sweep()
	sweep("--csv", csv, "--fixed", "0.35,0.15")
	rest := sweep("--csv", csv, "--svg", svg)
	conflict := sweep("--csv", csv, "--seed", "2")
	saved, err := os.ReadFile(csv)
	if err != nil || string(saved) != whole.stdout || strings.Count(whole.stdout, "\n") != 22 || rest != (outcome{}) || conflict.status != exitWrongCall {
		t.Errorf("whole %+v\nin parts %s, %v, %+v\nwith another seed %+v", whole, saved, err, rest, conflict)
	}
	var chart struct {
		Plots []struct {
			Dots []struct{} `xml:"circle"`
		} `xml:"g"`
	}
	drawn, _ := os.ReadFile(svg)
	if err := xml.Unmarshal(drawn, &chart); err != nil || len(chart.Plots) != 2 || len(chart.Plots[0].Dots) != 21 {
		t.Errorf("%v: %s", err, drawn)
	}
	if got := sweep("--csv", svg); got.status != exitFailed || !strings.Contains(got.stderr, "not the results of a sweep") {
		t.Errorf("a file that is not a sweep's must be left alone: %+v", got)
	}
}
