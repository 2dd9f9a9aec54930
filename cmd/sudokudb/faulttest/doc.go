// Package faulttest holds only tests. They build the sudokudb binary, run it as real processes over a
// real Postgres, and kill, starve and cut off those processes.
package faulttest
