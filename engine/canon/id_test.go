package canon_test

import (
	"crypto/sha256"
	"encoding/base32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/canon"
)

func TestIDIsTheHashInBase32(t *testing.T) {
	encoding := base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")
	rng := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		form := canon.Minlex(randomGrid(rng, 25))
		sum := sha256.Sum256([]byte(form.String()))
		id, want := canon.IDOf(form), encoding.EncodeToString(sum[:10])
		if id.String() != want {
			t.Fatalf("id of %s is %s, want %s", form, id, want)
		}
		for _, text := range []string{want, strings.ToUpper(want)} {
			var back canon.ID
			if err := back.UnmarshalText([]byte(text)); err != nil || back != id {
				t.Fatalf("%s reads as %s, %v", text, back, err)
			}
		}
	}
}

func TestParseIDNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "16 characters, not 0",
		"0123456789abcdefg":   "16 characters, not 17",
		"0123456789abcdeu":    `'u' at position 16`,
		"012é456789abcdef":    `'é' at position 4`,
		"\xff123456789abcdef": "position 1 ",
	} {
		if _, err := canon.ParseID(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseID(%q) = %v, want an error with %q", text, err, want)
		}
	}
}
