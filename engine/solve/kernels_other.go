//go:build !amd64 || purego

package solve

func propagate(l *lanes, busy laneSet) (stopped, dead laneSet) { return propagateWords(l, busy) }

func readStalled(l *lanes, lane int, p *position) (bestPair int) { return readStalledWords(l, lane, p) }
