package grade

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"strings"
)

// Technique is a kind of step. Its numbers are stored, so they never change: a new technique goes
// at the end, below 63.
type Technique uint8

// The techniques, in about the order of their ratings. The scale's direct claiming (1.9) is not
// among them, because a hidden single or direct pointing always comes first.
const (
	HiddenSingle Technique = iota
	DirectPointing
	DirectHiddenPair
	NakedSingle
	DirectHiddenTriplet
	Pointing
	Claiming
	NakedPair
	XWing
	HiddenPair
	NakedTriplet
	Swordfish
	HiddenTriplet
	XYWing
	XYZWing
	UniqueRectangle
	UniqueLoop
	NakedQuad
	Jellyfish
	HiddenQuad
	BUG
	AlignedPairExclusion
	XCycle
	XYCycle
	Skyscraper
	TwoStringKite
	TurbotFish
	RemotePair
	XChain
	MixedCycle
	WWing
	XYChain
	ForcingChain
	AlignedTripletExclusion
	Nishio
	CellForcingChain
	RegionForcingChain
	DynamicChain
	DynamicChainPlus
	NestedChain
)

var techniques = [...]struct {
	name, title     string
	lowest, highest Rating
}{
	HiddenSingle:            {"hidden-single", "Hidden single", 10, 15},
	DirectPointing:          {"direct-pointing", "Direct pointing", 17, 17},
	DirectHiddenPair:        {"direct-hidden-pair", "Direct hidden pair", 20, 20},
	NakedSingle:             {"naked-single", "Naked single", 23, 23},
	DirectHiddenTriplet:     {"direct-hidden-triplet", "Direct hidden triplet", 25, 25},
	Pointing:                {"pointing", "Pointing", 26, 26},
	Claiming:                {"claiming", "Claiming", 28, 28},
	NakedPair:               {"naked-pair", "Naked pair", 30, 30},
	XWing:                   {"x-wing", "X-wing", 32, 32},
	HiddenPair:              {"hidden-pair", "Hidden pair", 34, 34},
	NakedTriplet:            {"naked-triplet", "Naked triplet", 36, 36},
	Swordfish:               {"swordfish", "Swordfish", 38, 38},
	HiddenTriplet:           {"hidden-triplet", "Hidden triplet", 40, 40},
	XYWing:                  {"xy-wing", "XY-wing", 42, 42},
	XYZWing:                 {"xyz-wing", "XYZ-wing", 44, 44},
	UniqueRectangle:         {"unique-rectangle", "Unique rectangle", 45, 48},
	UniqueLoop:              {"unique-loop", "Unique loop", 46, 53},
	NakedQuad:               {"naked-quad", "Naked quad", 50, 50},
	Jellyfish:               {"jellyfish", "Jellyfish", 52, 52},
	HiddenQuad:              {"hidden-quad", "Hidden quad", 54, 54},
	BUG:                     {"bug", "Bivalue universal grave", 56, 62},
	AlignedPairExclusion:    {"aligned-pair-exclusion", "Aligned pair exclusion", 62, 62},
	XCycle:                  {"x-cycle", "X-cycle", 65, 70},
	XYCycle:                 {"xy-cycle", "XY-cycle", 66, 73},
	Skyscraper:              {"skyscraper", "Skyscraper", 66, 66},
	TwoStringKite:           {"two-string-kite", "Two-string kite", 66, 66},
	TurbotFish:              {"turbot-fish", "Turbot fish", 66, 66},
	RemotePair:              {"remote-pair", "Remote pair", 66, 75},
	XChain:                  {"x-chain", "X-chain", 67, 71},
	MixedCycle:              {"mixed-cycle", "Mixed cycle", 70, 78},
	WWing:                   {"w-wing", "W-wing", 71, 71},
	XYChain:                 {"xy-chain", "XY-chain", 71, 78},
	ForcingChain:            {"forcing-chain", "Forcing chain", 70, 78},
	AlignedTripletExclusion: {"aligned-triplet-exclusion", "Aligned triplet exclusion", 75, 75},
	Nishio:                  {"nishio", "Nishio", 75, 83},
	CellForcingChain:        {"cell-forcing-chain", "Cell forcing chain", 80, 91},
	RegionForcingChain:      {"region-forcing-chain", "Region forcing chain", 80, 91},
	DynamicChain:            {"dynamic-chain", "Dynamic forcing chain", 85, 99},
	DynamicChainPlus:        {"dynamic-chain-plus", "Dynamic forcing chain plus", 90, 105},
	NestedChain:             {"nested-chain", "Nested forcing chain", 95, 130},
}

// AllTechniques lists every technique by number.
func AllTechniques() []Technique { return TechniqueSet(1<<len(techniques) - 1).List() }

// ParseTechnique reads a name such as "x-wing". It takes "triple" for "triplet".
func ParseTechnique(name string) (Technique, error) {
	for t := range techniques {
		if known := techniques[t].name; name == known || name == strings.Replace(known, "triplet", "triple", 1) {
			return Technique(t), nil
		}
	}
	all := TechniqueSet(1<<len(techniques) - 1)
	return 0, fmt.Errorf("unknown technique %q: use one of %s", name, strings.Join(all.Names(), ", "))
}

// String returns the name used in filters and files: "x-wing".
func (t Technique) String() string { return techniques[t].name }

// Title returns the name used in headings: "X-wing".
func (t Technique) Title() string { return techniques[t].title }

// Range returns the ratings that a step of this technique can have. A chain's rating grows with its
// length, so its highest is a generous limit rather than one that has been met.
func (t Technique) Range() (lowest, highest Rating) {
	return techniques[t].lowest, techniques[t].highest
}

// MarshalText gives the technique's name.
func (t Technique) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what ParseTechnique reads.
func (t *Technique) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTechnique(string(text))
	return err
}

// TechniqueSet holds technique t in bit t.
type TechniqueSet uint64

// Set returns the set of this technique alone.
func (t Technique) Set() TechniqueSet { return 1 << t }

// Has reports whether t is in the set.
func (s TechniqueSet) Has(t Technique) bool { return s&t.Set() != 0 }

// List returns the techniques in the set by number. It is never nil.
func (s TechniqueSet) List() []Technique {
	list := make([]Technique, 0, bits.OnesCount64(uint64(s)))
	for t := range Technique(len(techniques)) {
		if s.Has(t) {
			list = append(list, t)
		}
	}
	return list
}

// Names returns the names of the techniques in the set. It is never nil.
func (s TechniqueSet) Names() []string {
	names := []string{}
	for _, t := range s.List() {
		names = append(names, t.String())
	}
	return names
}

// MarshalJSON gives an array of names.
func (s TechniqueSet) MarshalJSON() ([]byte, error) { return json.Marshal(s.Names()) }

// UnmarshalJSON reads an array of names.
func (s *TechniqueSet) UnmarshalJSON(text []byte) error {
	var list []Technique
	if err := json.Unmarshal(text, &list); err != nil {
		return err
	}
	*s = 0
	for _, t := range list {
		*s |= t.Set()
	}
	return nil
}
