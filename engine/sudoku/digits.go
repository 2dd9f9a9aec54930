package sudoku

import (
	"iter"
	"math/bits"
)

// Digit is 1 to 9, or 0 for a blank.
type Digit uint8

// DigitSet holds digit d in bit d-1.
type DigitSet uint16

// AllDigits holds 1 to 9.
const AllDigits DigitSet = 1<<9 - 1

// Set returns the set of this digit alone, which is empty for a blank.
func (d Digit) Set() DigitSet { return 1 << d >> 1 }

// Has reports whether d is in the set.
func (s DigitSet) Has(d Digit) bool { return s&d.Set() != 0 }

// Len is the number of digits in the set.
func (s DigitSet) Len() int { return bits.OnesCount16(uint16(s)) }

// First returns the lowest digit of a set that is not empty.
func (s DigitSet) First() Digit { return Digit(bits.TrailingZeros16(uint16(s)) + 1) }

// All yields the digits upwards.
func (s DigitSet) All() iter.Seq[Digit] {
	return func(yield func(Digit) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}
