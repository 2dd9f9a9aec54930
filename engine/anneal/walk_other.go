//go:build !amd64 || purego

package anneal

func (s *state) step(batch []move) int { return s.portableStep(batch) }
