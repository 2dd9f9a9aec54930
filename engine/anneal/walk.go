package anneal

import (
	"math"
	"math/bits"
)

// move is a swap to try, with the random number that decides whether it may raise the cost.
type move struct {
	a, b   token
	chance uint32
}

// setTemperature makes a move that raises the cost by delta pass with probability exp(−delta/t).
func (s *state) setTemperature(t float64) {
	for delta := -maxDelta; delta <= maxDelta; delta++ {
		probability := 1.0
		if delta > 0 {
			probability = math.Exp(-float64(delta) / t)
		}
		s.thresholds[delta+maxDelta] = uint64(probability * (1 << 32))
	}
}

// walk tries up to limit moves, stopping early at cost 0, and returns how many it tried. Which
// tokens a move swaps does not depend on where they stand, so moves are drawn a batch ahead: the
// processor then knows every address early, and overlaps one move with the next.
func (s *state) walk(limit int) int {
	tried := 0
	for tried < limit && s.cost != 0 {
		tried += s.step(s.moves[:min(len(s.moves), limit-tried)])
	}
	return tried
}

// portableStep draws a batch of at least one move and tries it.
func (s *state) portableStep(batch []move) int {
	s.draw(batch)
	return s.try(batch)
}

// draw picks each move's first token uniformly from the whole grid, and the second from its box.
func (s *state) draw(batch []move) {
	counter, movable := s.random, s.movable
	for i := range batch {
		// Wang Yi's wyrand. The low half picks the first token, and its remainder the second.
		counter += 0xa0761d6478bd642f
		high, low := bits.Mul64(counter, counter^0xe7037ed1a0b428db)
		random := high ^ low
		pick := uint64(uint32(random)) * movable
		first := s.choices[pick>>32%maxTokens]
		second := uint64(first.next) + uint64(uint32(pick))*uint64(first.partners)>>32
		batch[i] = move{first.token, s.ring[second%(2*maxTokens)], uint32(random >> 32)}
	}
	s.random = counter
}

// try makes the moves that pass, and returns how many it tried before the cost reached 0. Whether
// one passes is close to a coin toss, so it is applied through a mask and not behind a branch.
func (s *state) try(batch []move) int {
	const present = presentBits * 0x0001_0001_0001_0001
	cost := s.cost
	for i := range batch {
		a, b := batch[i].a, batch[i].b
		before := uint64(s.tallies[a.band()]) | uint64(s.tallies[a.stack()])<<16 |
			uint64(s.tallies[b.band()])<<32 | uint64(s.tallies[b.stack()])<<48
		shift := uint64(s.places[b.number()]) - uint64(s.places[a.number()])
		shift -= shift << 32 // b goes the other way
		delta := bits.OnesCount64(before&present) - bits.OnesCount64((before+shift)&present)
		passes := int64(uint64(batch[i].chance)-s.thresholds[(delta+maxDelta)&15]) >> 63

		shift &= uint64(passes)
		s.places[a.number()] += uint32(shift)
		s.places[b.number()] -= uint32(shift)
		after := before + shift
		s.tallies[a.band()], s.tallies[a.stack()] = uint16(after), uint16(after>>16)
		s.tallies[b.band()], s.tallies[b.stack()] = uint16(after>>32), uint16(after>>48)
		if cost += delta & int(passes); cost == 0 {
			s.cost = 0
			return i + 1
		}
	}
	s.cost = cost
	return len(batch)
}
