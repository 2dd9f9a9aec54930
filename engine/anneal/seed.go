package anneal

import "math/rand/v2"

// SubSeed derives the seed of one part of a seeded whole, named by a path of numbers. Parts seeded
// this way can run in any order, or alone, and give the same results.
func SubSeed(seed uint64, path ...uint64) uint64 {
	for _, step := range path {
		seed = mix(mix(seed) + step)
	}
	return seed
}

// mix is one step of SplitMix64 (Steele, Lea and Flood, 2014).
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func newRandom(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(SubSeed(seed, 0), SubSeed(seed, 1)))
}
