package sudoku_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestATransformIsReadBackFromItsJSON(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		want := sudoku.RandomTransform(rng)
		text, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got sudoku.Transform
		if err := json.Unmarshal(text, &got); err != nil || got != want {
			t.Fatalf("%s is read as %v, %v", text, got, err)
		}
	}
}

func TestJSONThatIsNoTransformIsRefused(t *testing.T) {
	const plain = "[1,2,3,4,5,6,7,8,9]"
	for _, lists := range [][3]string{
		{"[0,1,2,3,4,5,6,7,8]", plain, plain},
		{"[1,2,4,3,5,6,7,8,9]", plain, plain},
		{plain, "[1,2,3,4,5,7,6,8,9]", plain},
		{plain, "[1,2,3,4,5,6,7,8,9,1]", plain},
		{plain, plain, "[1,1,3,4,5,6,7,8,9]"},
		{plain, plain, "null"},
	} {
		text := `{"rows":` + lists[0] + `,"columns":` + lists[1] + `,"digits":` + lists[2] + `}`
		if err := json.Unmarshal([]byte(text), new(sudoku.Transform)); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}
