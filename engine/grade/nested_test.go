package grade

import (
	"encoding/json"
	"testing"

	"github.com/sudokudb/sudokudb/engine/grade/internal/chain"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Puzzles that need nested chains are too rare to generate in a test. So each family is asked for
// its steps at the hardest point of a 9.1, where a dynamic chain would do.
func TestEveryDeepFamilyIsSound(t *testing.T) {
	puzzle := sudoku.MustParse(".5....9..1...732..6.7.9..8....9......68.......1....6.52.......1.7..6...9....85.2.")
	p := startPath(t.Context(), &puzzle, Options{}, true)
	defer p.release()
	shown, r := newView(sudoku.Identity(), &p.board), newReplay(puzzle)
	p.follow(func(m *move) bool {
		step := shown.step(m)
		return m.rating < 91 && r.take(&step) == nil
	})
	if p.grade.Rating != 91 {
		t.Fatalf("stopped at %s", p.grade.Rating)
	}
	for family := chain.Plus; family <= chain.Nested5; family++ {
		var patterns, innerChains int
		for _, proof := range p.chains.Batch(family, family.Lowest()+8) {
			step := shown.step(&move{technique: nameChain(&p.board, &proof), rating: Rating(proof.Rating), proof: &proof})
			trial := *r
			if err := trial.take(&step); err != nil {
				t.Fatalf("family %d: %v\n%+v", family, err, step)
			}
			if text, _ := json.Marshal(step); len(text) > 100_000 {
				t.Errorf("family %d: a step of %d bytes", family, len(text))
			}
			for _, c := range step.Chains {
				for _, l := range c.Links {
					if l.Via != nil && *l.Via <= HiddenPair {
						patterns++
					} else if l.Via != nil {
						innerChains++
					}
				}
			}
		}
		if patterns == 0 || (innerChains > 0) != (family > chain.Plus) {
			t.Errorf("family %d used %d patterns and %d inner chains", family, patterns, innerChains)
		}
	}
}
