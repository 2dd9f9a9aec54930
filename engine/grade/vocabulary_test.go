package grade

import (
	"strings"
	"testing"
)

func TestParseRating(t *testing.T) {
	for text, want := range map[string]Rating{"7.2": 72, "3": 30, "11.90": 119, "0": 0, "20": 200} {
		if got, err := ParseRating(text); got != want || err != nil {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "7.25", "-1", "20.1", "NaN", "Inf", "9.5+", "hard"} {
		if got, err := ParseRating(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestLevelsDivideTheScale(t *testing.T) {
	for rating, want := range map[Rating]string{
		10: "easy", 14: "easy", 15: "medium", 24: "medium", 25: "hard", 41: "hard",
		42: "expert", 64: "expert", 65: "diabolical", 79: "diabolical", 80: "extreme", 200: "extreme",
	} {
		level, err := ParseLevel(want)
		if lowest, highest := level.Range(); err != nil || rating.Level() != level || rating != lowest && rating != highest {
			t.Errorf("%s is %s; %s runs from %s to %s", rating, rating.Level(), level, lowest, highest)
		}
	}
}

// Catalogues store these numbers. A new technique goes at the end.
func TestTechniquesKeepTheirNumbers(t *testing.T) {
	names := strings.Fields(`hidden-single direct-pointing direct-hidden-pair naked-single direct-hidden-triplet
		pointing claiming naked-pair x-wing hidden-pair naked-triplet swordfish hidden-triplet xy-wing xyz-wing
		unique-rectangle unique-loop naked-quad jellyfish hidden-quad bug aligned-pair-exclusion x-cycle xy-cycle
		skyscraper two-string-kite turbot-fish remote-pair x-chain mixed-cycle w-wing xy-chain forcing-chain
		aligned-triplet-exclusion nishio cell-forcing-chain region-forcing-chain dynamic-chain dynamic-chain-plus nested-chain`)
	if len(AllTechniques()) != len(names) {
		t.Fatalf("%d techniques", len(AllTechniques()))
	}
	for number, name := range names {
		if got, err := ParseTechnique(name); err != nil || int(got) != number || got.String() != name {
			t.Errorf("%s is number %d, %v", name, got, err)
		}
	}
	if got, _ := ParseTechnique("naked-triple"); got != NakedTriplet {
		t.Errorf("naked-triple is %s", got)
	}
	if _, err := ParseTechnique("X-Wing"); err == nil || !strings.Contains(err.Error(), "x-wing") {
		t.Errorf("got %v", err)
	}
}
