package main

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/spf13/cobra"
)

// addRandomSeedFlag gives a command --seed. Without the flag, seed is new on every run.
func addRandomSeedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 0, "a number that makes the output repeatable (default random)")
	*seed = rand.Uint64()
}

// rngForGrid returns the random numbers for one grid of the input, whichever job it falls to.
func rngForGrid(seed uint64, ordinal int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(ordinal))
	return rand.New(rand.NewChaCha8(key))
}
