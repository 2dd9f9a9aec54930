//go:build !purego

package anneal

import "golang.org/x/sys/cpu"

func (s *state) step(batch []move) int {
	if !cpu.X86.HasPOPCNT {
		return s.portableStep(batch)
	}
	drawAssembly(s, batch)
	return tryAssembly(s, batch)
}

// These are draw and try, for a batch of at least one move, in half the compiler's instructions.

//go:noescape
func drawAssembly(s *state, batch []move)

//go:noescape
func tryAssembly(s *state, batch []move) int
