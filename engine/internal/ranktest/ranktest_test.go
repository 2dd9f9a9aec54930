package ranktest

import (
	"math"
	"testing"
)

func TestSpearman(t *testing.T) {
	rising := []float64{1, 2, 30, 400}
	for _, c := range []struct {
		other []float64
		want  float64
	}{{[]float64{4, 3, 2, 1}, -1}, {[]float64{1, 3, 2, 4}, 0.8}, {[]float64{5, 5, 9, 9}, 2 / math.Sqrt(5)}} {
		if got := Spearman(rising, c.other); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("against %v: %v, want %v", c.other, got, c.want)
		}
	}
}
