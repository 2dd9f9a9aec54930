package chain

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

type link struct{ a, b id }

// passLinks is the strong links of one pass, and the hops that its walks have needed so far.
type passLinks struct {
	partners     [maxCandidates][4]id
	partnerCount [maxCandidates]uint8
	hops         []hop
	hopsOf       [maxCandidates]struct{ start, end uint16 }
}

func (l *passLinks) partnersOf(c id) []id {
	return l.partners[c%maxCandidates][:l.partnerCount[c%maxCandidates]]
}

// listLinks lists the pass's strong links of some digits, and the weak links between their ends.
func (s *Searcher) listLinks(digits sudoku.DigitSet) {
	m, pass := &s.simple, &passes[s.simple.pass]
	m.linked, m.strong, m.weak = m.linked[:0], m.strong[:0], m.weak[:0]
	m.hops = append(m.hops[:0], hop{}) // so that no list ends at 0
	clear(m.hopsOf[:s.size])
	clear(m.partnerCount[:s.size])
	for _, units := range s.pairs[pass.firstUnit : pass.lastStrongUnit+1] {
		for _, u := range units {
			a, b := s.members[u][0], s.members[u][1]
			if digits.Has(s.candidates[a].Digit()) && !slices.Contains(m.partnersOf(a), b) {
				m.strong = append(m.strong, link{a, b})
				m.partners[a][m.partnerCount[a]], m.partners[b][m.partnerCount[b]] = b, a
				m.partnerCount[a]++
				m.partnerCount[b]++
			}
		}
	}
	m.linked = slices.Grow(m.linked, s.size)[:s.size]
	count := 0
	for c, partners := range m.partnerCount[:s.size] {
		m.linked[count], m.cycleLengths[c] = id(c), 0
		count += int(partners+7) >> 3
	}
	m.linked = m.linked[:count]
	s.listLinkedPeers()
	s.Meter.Spend(len(m.strong))
}

func (s *Searcher) listLinkedPeers() {
	m := &s.simple
	// Each unit's linked candidates so far make a list, from the latest back. 0 ends it.
	var latest [board.Units]uint16
	for i, c := range m.linked {
		units := &s.units[c%maxCandidates]
		for kind := passes[m.pass].firstUnit; kind < len(units); kind++ {
			for j := latest[units[kind]]; j != 0; j = m.earlier[(j-1)%maxCandidates][kind] {
				m.weak = append(m.weak, link{m.linked[j-1], c})
			}
			m.earlier[i][kind], latest[units[kind]] = latest[units[kind]], uint16(i+1)
		}
	}
}
