package solve

// A triad is the three cells where a line meets a box; reasoning on them is an idea of Tom Dillon's
// tdoku. Propagation goes box by box, and each box takes three steps.
//
//  1. A digit takes one triad in each row and each box of a band. So it can stand in row r of this
//     box only if the two other boxes can hold it in the two other rows, one each. The same goes
//     for columns and stacks. This removes what the filled cells of other boxes see, applies locked
//     candidates, and turns each hidden single of a row or column into one of a box.
//  2. A digit with one place in the box fills that cell.
//  3. The digits that are placed leave the box's unfilled cells.
//
// A position is dead once a cell has no digit or a box has a digit twice or no place for one. It is
// stalled once a pass over the nine boxes places nothing.

// In a word of four lanes, adding allDigits carries into bit 9 of each lane that is not empty.
const (
	eachLane  = 0x0001_0001_0001_0001
	allDigits = 511 * eachLane
	carries   = 512 * eachLane
)

// propagateWords makes passes until a busy lane is dead, solved or stalled. It returns the busy
// lanes that are any of these, and those that are dead. It is the twin of propagateAVX2.
func propagateWords(l *lanes, busy laneSet) (stopped, dead laneSet) {
	for stopped == 0 {
		for word := range 4 {
			if busy>>(4*word)&15 == 0 {
				continue
			}
			before := l.progress
			l.alive.words()[word], l.progress.words()[word] = l.pass(word)
			for lane := 4 * word; lane < 4*word+4; lane++ {
				progress := l.progress[lane]
				dead |= bit(l.alive[lane] == 0) << lane
				stopped |= (bit(progress == before[lane]) | bit(progress == fullProgress)) << lane
			}
		}
		stopped = (stopped | dead) & busy
	}
	return stopped, dead & busy
}

func bit(set bool) laneSet {
	if set {
		return 1
	}
	return 0
}

// pass takes the four lanes of one word through the nine boxes.
func (l *lanes) pass(word int) (alive, progress uint64) {
	word &= 3
	var rows, columns [16][3]uint64
	for _, link := range boxLinks[1:] {
		cells := (*[21]vector)(l.cells[link.corner:])
		a, b, c := cells[0].words()[word], cells[1].words()[word], cells[2].words()[word]
		d, e, f := cells[9].words()[word], cells[10].words()[word], cells[11].words()[word]
		g, h, i := cells[18].words()[word], cells[19].words()[word], cells[20].words()[word]
		rows[link.box&15] = [3]uint64{a | b | c, d | e | f, g | h | i}
		columns[link.box&15] = [3]uint64{a | d | g, b | e | h, c | f | i}
	}
	alive = carries
	for n := range boxLinks {
		link := &boxLinks[n]
		cells := (*[21]vector)(l.cells[link.corner:])
		top, middle, bottom := viable(&rows[link.band[0]&15], &rows[link.band[1]&15])
		left, centre, right := viable(&columns[link.stack[0]&15], &columns[link.stack[1]&15])
		a, b, c := cells[0].words()[word]&top&left, cells[1].words()[word]&top&centre, cells[2].words()[word]&top&right
		d, e, f := cells[9].words()[word]&middle&left, cells[10].words()[word]&middle&centre, cells[11].words()[word]&middle&right
		g, h, i := cells[18].words()[word]&bottom&left, cells[19].words()[word]&bottom&centre, cells[20].words()[word]&bottom&right

		top, middle, bottom = a|b|c, d|e|f, g|h|i
		once := top | middle | bottom
		hidden := once &^ (inTwo(top, middle, bottom) | inTwo(a|d|g, b|e|h, c|f|i))
		alive &= once + eachLane

		a, openA := fill(a, hidden)
		b, openB := fill(b, hidden)
		c, openC := fill(c, hidden)
		d, openD := fill(d, hidden)
		e, openE := fill(e, hidden)
		f, openF := fill(f, hidden)
		g, openG := fill(g, hidden)
		h, openH := fill(h, hidden)
		i, openI := fill(i, hidden)
		placed := a&^openA | b&^openB | c&^openC | d&^openD | e&^openE | f&^openF | g&^openG | h&^openH | i&^openI
		sum := a&^openA + b&^openB + c&^openC + d&^openD + e&^openE + f&^openF + g&^openG + h&^openH + i&^openI
		alive &^= (sum - placed + 0x7fff*eachLane) >> 6 // a digit placed twice makes the sum greater
		placed |= hidden
		progress += placed

		a, b, c = a&^(placed&openA), b&^(placed&openB), c&^(placed&openC)
		cells[0].words()[word], cells[1].words()[word], cells[2].words()[word] = a, b, c
		alive &= (a + allDigits) & (b + allDigits) & (c + allDigits)
		d, e, f = d&^(placed&openD), e&^(placed&openE), f&^(placed&openF)
		cells[9].words()[word], cells[10].words()[word], cells[11].words()[word] = d, e, f
		alive &= (d + allDigits) & (e + allDigits) & (f + allDigits)
		g, h, i = g&^(placed&openG), h&^(placed&openH), i&^(placed&openI)
		cells[18].words()[word], cells[19].words()[word], cells[20].words()[word] = g, h, i
		alive &= (g + allDigits) & (h + allDigits) & (i + allDigits)
		rows[link.box&15] = [3]uint64{a | b | c, d | e | f, g | h | i}
		columns[link.box&15] = [3]uint64{a | d | g, b | e | h, c | f | i}
	}
	return alive, progress
}

// viable returns the digits that two boxes leave to each triad of the third.
func viable(x, y *[3]uint64) (first, second, third uint64) {
	return x[1]&y[2] | x[2]&y[1], x[0]&y[2] | x[2]&y[0], x[0]&y[1] | x[1]&y[0]
}

// inTwo returns the digits that are in at least two of the sets.
func inTwo(x, y, z uint64) uint64 { return x&y | (x|y)&z }

// fill narrows a cell to its hidden singles, if it has any. open is all digits in the lanes where
// the cell still has several. Two hidden singles in a cell leave it open, so step 3 empties it.
func fill(cell, hidden uint64) (narrowed, open uint64) {
	narrowed = cell &^ (whereAny(cell&hidden) &^ hidden)
	return narrowed, whereAny(narrowed & (narrowed + allDigits))
}

// whereAny returns all digits in the lanes that are not empty.
func whereAny(x uint64) uint64 {
	carry := (x + allDigits) & carries
	return carry - carry>>9
}
