package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// readStalled emits readStalledAVX2. The solver's branch.go describes the score.
func readStalled() {
	lowByte := constant("lowByte", 255)
	TEXT("readStalledAVX2", NOSPLIT, "func(l *byte, lane int, p, peers *byte) int")
	places := AllocLocal(9 * 16)
	position, peers := Load(Param("p"), GP64()), Load(Param("peers"), GP64())
	lane := Load(Param("lane"), GP64())
	LEAQ(Mem{Base: Load(Param("l"), GP64()), Index: lane, Scale: 2}, lane)

	Comment("Of each cell: digits 1 to 8 as a byte, digit 9 as a byte's top bit, and whether it is a pair.")
	var eight, ninth, isPair [3]reg.VecVirtual
	none, minusOne := zero(), YMM()
	VPCMPEQW(none, none, minusOne)
	for i := range 3 {
		var low, high, pair [2]reg.VecVirtual
		for half := range 2 {
			cells := gather(lane, 16*(2*i+half))
			VMOVDQU(cells, Mem{Base: position, Disp: (2*i + half) * vectorSize})
			low[half], high[half] = and(lowByte, cells), YMM()
			VPCMPGTW(lowByte, cells, high[half])
			second := dropLowest(cells, minusOne)
			pair[half] = whereAny(second, equal(none, dropLowest(second, minusOne)))
		}
		eight[i], ninth[i], isPair[i] = pack(VPACKUSWB, low), pack(VPACKSSWB, high), pack(VPACKSSWB, pair)
	}
	pairs := cellSet(isPair)
	for digit := 8; digit >= 0; digit-- {
		source := eight
		if digit == 8 {
			source = ninth
		}
		for half, word := range cellSet(source) {
			MOVQ(word, places.Offset(16*digit+8*half))
		}
		if digit < 8 && digit > 0 {
			for _, bytes := range eight {
				VPADDB(bytes, bytes, bytes)
			}
		}
	}
	VZEROUPPER()

	best, rest := GP64(), [2]reg.GPVirtual{GP64(), GP64()}
	MOVQ(I32(-1), best)
	MOVQ(pairs[0], rest[0])
	MOVQ(pairs[1], rest[1])
	cell, other, digits := GP64(), GP64(), GP64()
	MOVQ(rest[0], other)
	ORQ(rest[1], other)
	JZ(LabelRef("done"))

	Label("pair")
	Comment("Take the first cell left.")
	TZCNTQ(rest[1], other)
	ADDQ(U8(64), other)
	TZCNTQ(rest[0], cell)
	CMOVQCS(other, cell)
	BLSRQ(rest[1], other)
	BLSRQ(rest[0], rest[0])
	CMOVQCS(other, rest[1])

	Comment("Score it.")
	first, second, row, score := GP64(), GP64(), GP64(), GP64()
	MOVWQZX(Mem{Base: position, Index: cell, Scale: 2}, digits)
	TZCNTQ(digits, first)
	BLSRQ(digits, second)
	TZCNTQ(second, second)
	ADDQ(first, first)
	ADDQ(second, second)
	LEAQ(Mem{Base: cell, Index: cell, Scale: 1}, row)
	XORQ(score, score)
	for half := range 2 {
		touched := GP64()
		MOVQ(places.Offset(8*half).Idx(first, 8), touched)
		ORQ(places.Offset(8*half).Idx(second, 8), touched)
		ANDQ(Mem{Base: peers, Index: row, Scale: 8, Disp: 8 * half}, touched)
		POPCNTQ(touched, other)
		ADDQ(other, score)
		ANDQ(pairs[half], touched)
		POPCNTQ(touched, touched)
		LEAQ(Mem{Base: score, Index: touched, Scale: 2}, score)
	}
	SHLQ(U8(7), score)
	ORQ(cell, score)
	CMPQ(score, best)
	CMOVQGT(score, best)
	MOVQ(rest[0], other)
	ORQ(rest[1], other)
	JNZ(LabelRef("pair"))
	ANDQ(U8(127), best)

	Label("done")
	Store(best, ReturnIndex(0))
	RET()
}

// gather collects sixteen cells of a lane. Each is loaded from just so far before its own place that
// it arrives in the right word, which is quicker than inserting it there.
func gather(lane reg.Register, first int) reg.VecVirtual {
	if first == 80 {
		last, cells := GP32(), YMM()
		MOVWLZX(Mem{Base: lane, Disp: first * vectorSize}, last)
		VMOVD(last, cells.AsX())
		return cells
	}
	halves := [2]reg.VecVirtual{YMM(), YMM()}
	for half, cells := range halves {
		eight := Mem{Base: lane, Disp: (first + 8*half) * vectorSize}
		VMOVDQU(eight, cells.AsX())
		for i := 1; i < 8; i++ {
			VPBLENDW(U8(1<<i), eight.Offset(i*(vectorSize-2)), cells.AsX(), cells.AsX())
		}
	}
	VINSERTI128(U8(1), halves[1].AsX(), halves[0], halves[0])
	return halves[0]
}

func dropLowest(digits, minusOne reg.VecVirtual) reg.VecVirtual {
	less := YMM()
	VPADDW(minusOne, digits, less)
	return and(less, digits)
}

// pack narrows 32 cells from words to bytes, keeping their order.
func pack(narrow func(...Op), halves [2]reg.VecVirtual) reg.VecVirtual {
	bytes := YMM()
	narrow(halves[1], halves[0], bytes)
	VPERMQ(U8(0b11_01_10_00), bytes, bytes)
	return bytes
}

// cellSet gathers the top bit of each cell's byte into two words.
func cellSet(bytes [3]reg.VecVirtual) [2]reg.GPVirtual {
	low, middle, high := GP64(), GP64(), GP64()
	VPMOVMSKB(bytes[0], low.As32())
	VPMOVMSKB(bytes[1], middle.As32())
	VPMOVMSKB(bytes[2], high.As32())
	SHLQ(U8(32), middle)
	ORQ(middle, low)
	return [2]reg.GPVirtual{low, high}
}
