package format

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// lines splits the text at LF, CRLF or CR, and hands each line to a parser.
func (r *reader) lines(in *bufio.Reader) error {
	p := parser{reader: r}
	var (
		number   int
		afterCR  bool // so an LF that comes next ends no line
		searched int  // bytes of an unfinished line that hold no ending
		overlong bool // the line's start was refused, and the rest is dropped
	)
	// The first round takes what sniffing has buffered. Later ones wait for more.
	for want := 1; r.stopped == nil; want = in.Buffered() + 1 {
		_, err := in.Peek(want)
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return err
		}
		rest, _ := in.Peek(in.Buffered())
		for len(rest) > 0 && r.stopped == nil {
			if afterCR {
				if afterCR = false; rest[0] == '\n' {
					rest = rest[1:]
					continue
				}
			}
			end := sudoku.Cells
			if len(rest) > end && isLineEnd(rest[end]) && !overlong && p.plain(number+1, (*[sudoku.Cells]byte)(rest)) {
				number, searched = number+1, 0
				afterCR, rest = rest[end] == '\r', rest[end+1:]
				continue
			}
			for end, searched = searched, 0; end < len(rest) && !isLineEnd(rest[end]); {
				end++
			}
			if end == len(rest) && !ended && end <= MaxLine {
				searched = end
				break
			}
			if !overlong {
				number++
				p.physicalLine(number, rest[:end])
			}
			if overlong = end == len(rest); overlong {
				rest = nil
			} else {
				afterCR, rest = rest[end] == '\r', rest[end+1:]
			}
		}
		if ended {
			p.finish()
			return nil
		}
		_, _ = in.Discard(in.Buffered() - len(rest)) // they are in the buffer
	}
	return nil
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// plain is the fast path, for a line of 81 digits and dots with nothing doubtful about it. It
// reports false to leave the line to the general path.
func (p *parser) plain(number int, line *[sudoku.Cells]byte) bool {
	record := &p.record
	if p.inSavedState || len(p.quoted) > 0 || !p.block.empty() || !readPlain(&record.Grid, line) {
		return false
	}
	if isFull(&record.Grid) || string(line[keptDigits:keptDigits+16]) == "0000000000000000" ||
		line[sudoku.Cells-1] == '.' && bytes.IndexByte(line[:], '.') == sudoku.Cells-1 {
		return false
	}
	record.File, record.Line, record.Skipped = p.name, number, false
	record.Refusal, record.Note, record.Warning, record.Fields = nil, "", "", nil
	p.remember(number, &record.Grid, false)
	p.emit()
	return true
}

// readPlain converts eight characters at a time. XOR with '0' turns a digit into its value and a
// dot into 0x1e, the only one of them with bit 4 set.
func readPlain(g *sudoku.Grid, line *[sudoku.Cells]byte) bool {
	const each = 0x0101010101010101
	var wrong uint64
	for _, at := range [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 73} {
		word := binary.LittleEndian.Uint64(line[at:]) ^ '0'*each
		dots := word >> 4 & each
		word ^= dots * 0x1e
		wrong |= word&(dots*0xff) | (word|(word+0x76*each))&(0x80*each)
		cells := g[at : at+8 : at+8]
		cells[0], cells[1], cells[2], cells[3] = sudoku.Digit(word), sudoku.Digit(word>>8), sudoku.Digit(word>>16), sudoku.Digit(word>>24)
		cells[4], cells[5], cells[6], cells[7] = sudoku.Digit(word>>32), sudoku.Digit(word>>40), sudoku.Digit(word>>48), sudoku.Digit(word>>56)
	}
	return wrong == 0
}
