package engine

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/store"
)

// Sort is an order of the catalogue. Ties go by order of arrival, so every order is stable.
type Sort uint8

// The orders. Cursors hold their numbers, so those never change.
const (
	Oldest Sort = iota
	Newest
	ByRating
	ByRatingDescending
	ByEffort
	ByEffortDescending
	ByGivens
	ByGivensDescending
)

var sortNames = []string{"oldest", "newest", "rating", "-rating", "effort", "-effort", "givens", "-givens"}

// ParseSort reads a name such as "rating", or "-rating" for the highest first.
func ParseSort(name string) (Sort, error) {
	if i := slices.Index(sortNames, name); i >= 0 {
		return Sort(i), nil
	}
	return 0, fmt.Errorf("unknown order %q: use one of %s", name, strings.Join(sortNames, ", "))
}

func (s Sort) String() string { return sortNames[s] }

func (s Sort) stored() store.Sort {
	fields := [...]store.SortField{store.ByArrival, store.ByRating, store.ByEffort, store.ByGivens}
	return store.Sort{Field: fields[s/2], Descending: s%2 == 1}
}

// cursor is a place in an order, and the way to go from it.
type cursor struct {
	Sort     Sort
	Backward bool
	Position store.Position
}

// String is opaque to clients. Its checksum catches one that was cut short or mistyped.
func (c cursor) String() string {
	data, _ := binary.Append(nil, binary.BigEndian, c) // cannot fail: the size is fixed
	return base64.RawURLEncoding.EncodeToString(append(data, cursorCheck(data)...))
}

func cursorCheck(data []byte) []byte {
	return binary.BigEndian.AppendUint16(nil, uint16(crc32.ChecksumIEEE(data)))
}

func parseCursor(text string) (cursor, error) {
	var c cursor
	data, _ := base64.RawURLEncoding.DecodeString(text)
	if _, err := binary.Decode(data, binary.BigEndian, &c); err != nil || c.String() != text || int(c.Sort) >= len(sortNames) {
		return cursor{}, errors.New("it is not one that a page gave; leave it out to start again")
	}
	return c, nil
}
