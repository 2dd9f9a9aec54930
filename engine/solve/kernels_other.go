//go:build !amd64 || purego

package solve

func propagate(l *lanes, busy laneSet) (stopped, dead laneSet) { return propagateWords(l, busy) }

func bestPair(p *position) int { return bestPairWords(p) }

func readLane(l *lanes, lane int, p *position) { readLaneWords(l, lane, p) }

func writeLane(l *lanes, lane int, p *position) { writeLaneWords(l, lane, p) }
