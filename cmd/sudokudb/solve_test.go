package main

import (
	"strings"
	"testing"
)

const (
	solvableGrid     = "4.3.....5...47.....9.8..2...8..1..5693....1........8.7.....4..22............816.."
	solvableSolution = "463129785821475963597836241784912356936758124152643897678394512219567438345281679"
)

var (
	emptyGridText    = strings.Repeat(".", 81)
	clashingGridText = "11" + emptyGridText[2:]
	eachVerdictInput = solvableGrid + "\n" + emptyGridText + "\n" + clashingGridText + "\n"
)

func TestSolveAnswersEveryReadableGrid(t *testing.T) {
	want := outcome{stdout: solvableGrid + "\tunique\t" + solvableSolution + "\n" +
		emptyGridText + "\tmultiple\n" + clashingGridText + "\tnone\n"}
	if got := call(t, eachVerdictInput, "solve"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSolveAnswersASolutionThatFollowsItsPuzzle(t *testing.T) {
	if got := call(t, solvableGrid+"\n"+solvableSolution+"\n", "solve"); strings.Count(got.stdout, "unique") != 2 {
		t.Errorf("%+v", got)
	}
}

func TestSolveAsJSON(t *testing.T) {
	want := outcome{stdout: `{"puzzle":"` + solvableGrid + `","solutions":"unique","solution":"` + solvableSolution + `"}
{"puzzle":"` + emptyGridText + `","solutions":"multiple","solution":null}
{"puzzle":"` + clashingGridText + `","solutions":"none","solution":null}
`}
	if got := call(t, eachVerdictInput, "solve", "--json"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCountMarksWhatPassesTheLimit(t *testing.T) {
	want := outcome{stdout: solvableGrid + "\t1\n" + emptyGridText + "\t1+\n" + clashingGridText + "\t0\n"}
	if got := call(t, eachVerdictInput, "count", "--limit", "1"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	want = outcome{stdout: `{"puzzle":"` + emptyGridText + `","count":1000,"exact":false}` + "\n"}
	if got := call(t, emptyGridText, "count", "--json"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, limit := range []string{"0", "-1", "1000000001"} {
		if got := call(t, "", "count", "--limit", limit); got.status != exitWrongCall || !strings.Contains(got.stderr, "--limit") {
			t.Errorf("limit %s: %+v", limit, got)
		}
	}
}
