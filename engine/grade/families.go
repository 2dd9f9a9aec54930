package grade

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/chain"
	"github.com/sudokudb/sudokudb/engine/grade/internal/pattern"
)

// family is one search for a step: a pattern, or else a chain.
type family struct {
	// technique is the family's, or the most general of them.
	technique Technique
	pattern   func(*pattern.Finder) bool
	// work is what one search for the pattern is counted as.
	work  int
	chain chain.Family
}

// families lists the searches in the order that they are tried. That order comes before the
// ratings: a long simple chain at 7.6 is taken although a triplet exclusion at 7.5 is there.
var families = [...]family{
	{technique: HiddenSingle, work: 3, pattern: (*pattern.Finder).HiddenSingle},
	{technique: DirectPointing, work: 15, pattern: (*pattern.Finder).DirectPointing},
	{technique: DirectHiddenPair, work: 25, pattern: func(f *pattern.Finder) bool { return f.DirectHiddenSet(2) }},
	{technique: NakedSingle, work: 3, pattern: (*pattern.Finder).NakedSingle},
	{technique: DirectHiddenTriplet, work: 60, pattern: func(f *pattern.Finder) bool { return f.DirectHiddenSet(3) }},
	{technique: Pointing, work: 15, pattern: (*pattern.Finder).Pointing},
	{technique: Claiming, work: 15, pattern: (*pattern.Finder).Claiming},
	{technique: NakedPair, work: 25, pattern: func(f *pattern.Finder) bool { return f.NakedSet(2) }},
	{technique: XWing, work: 25, pattern: func(f *pattern.Finder) bool { return f.Fish(2) }},
	{technique: HiddenPair, work: 25, pattern: func(f *pattern.Finder) bool { return f.HiddenSet(2) }},
	{technique: NakedTriplet, work: 25, pattern: func(f *pattern.Finder) bool { return f.NakedSet(3) }},
	{technique: Swordfish, work: 25, pattern: func(f *pattern.Finder) bool { return f.Fish(3) }},
	{technique: HiddenTriplet, work: 25, pattern: func(f *pattern.Finder) bool { return f.HiddenSet(3) }},
	{technique: XYWing, work: 40, pattern: func(f *pattern.Finder) bool { return f.Wing(2) }},
	{technique: XYZWing, work: 40, pattern: func(f *pattern.Finder) bool { return f.Wing(3) }},
	{technique: UniqueRectangle, work: 150, pattern: (*pattern.Finder).UniqueLoop},
	{technique: NakedQuad, work: 10, pattern: func(f *pattern.Finder) bool { return f.NakedSet(4) }},
	{technique: Jellyfish, work: 10, pattern: func(f *pattern.Finder) bool { return f.Fish(4) }},
	{technique: HiddenQuad, work: 10, pattern: func(f *pattern.Finder) bool { return f.HiddenSet(4) }},
	{technique: BUG, work: 25, pattern: (*pattern.Finder).BUG},
	{technique: AlignedPairExclusion, work: 150, pattern: (*pattern.Finder).AlignedPair},
	{technique: ForcingChain, chain: chain.Simple},
	{technique: AlignedTripletExclusion, work: 2000, pattern: (*pattern.Finder).AlignedTriplet},
	{technique: Nishio, chain: chain.Nishio},
	{technique: RegionForcingChain, chain: chain.Multiple},
	{technique: DynamicChain, chain: chain.Dynamic},
	{technique: DynamicChainPlus, chain: chain.Plus},
	{technique: NestedChain, chain: chain.Nested2},
	{technique: NestedChain, chain: chain.Nested3},
	{technique: NestedChain, chain: chain.Nested4},
	{technique: NestedChain, chain: chain.Nested5},
}

// lowest returns the least that a step of this family, or of any later one, can rate.
func (f *family) lowest() Rating {
	if f.pattern == nil {
		return Rating(f.chain.Lowest())
	}
	return techniques[f.technique].lowest
}
