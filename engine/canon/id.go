package canon

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// ID is a puzzle's public name: the first 10 bytes of the SHA-256 of its canonical form's text.
// Isomorphs share it on every installation.
type ID [10]byte

const (
	idAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	idLength   = 16
)

// IDOf returns the id of a grid that is already in canonical form.
func IDOf(canonical sudoku.Grid) ID {
	var text [sudoku.Cells]byte
	sum := sha256.Sum256(canonical.Append(text[:0]))
	return ID(sum[:])
}

// ParseID reads the 16 characters of an id, in either case.
func ParseID(text string) (ID, error) {
	if count := utf8.RuneCountInString(text); count != idLength {
		return ID{}, fmt.Errorf("an id has %d characters, not %d", idLength, count)
	}
	var id ID
	for i, r := range text {
		if r >= 'A' && r <= 'Z' {
			r += 'a' - 'A'
		}
		value := strings.IndexRune(idAlphabet, r)
		if value < 0 {
			return ID{}, fmt.Errorf("character %q at position %d cannot be part of an id", r, i+1)
		}
		for bit := range 5 {
			at := i*5 + bit
			id[at/8] |= byte(value>>(4-bit)&1) << (7 - at%8)
		}
	}
	return id, nil
}

// Append adds the id's 16 characters of base 32 to dst, most significant bits first.
func (id ID) Append(dst []byte) []byte {
	front := binary.BigEndian.Uint64(id[:8]) >> 24 // the first 40 bits
	back := binary.BigEndian.Uint64(id[2:])        // ends in the last 40
	var text [idLength]byte
	for i := 7; i >= 0; i-- {
		text[i], text[i+8] = idAlphabet[front&31], idAlphabet[back&31]
		front, back = front>>5, back>>5
	}
	return append(dst, text[:]...)
}

func (id ID) String() string { return string(id.Append(make([]byte, 0, idLength))) }

// MarshalText gives the id's 16 characters.
func (id ID) MarshalText() ([]byte, error) { return id.Append(nil), nil }

// UnmarshalText reads what ParseID reads.
func (id *ID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseID(string(text))
	return err
}
