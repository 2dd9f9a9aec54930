package main

import (
	"errors"
	"fmt"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitWrongCall   = 2
	exitSomeRefused = 3
)

// errSomeRefused ends a command that did its work and has already reported the input it refused.
var errSomeRefused = errors.New("some input was refused")

// usageError is a mistake in how a command was called.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
