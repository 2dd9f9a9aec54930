//go:build !amd64 || purego

package solve

func paths(yield func(string) bool) { yield("go") }
