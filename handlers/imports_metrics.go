package handlers

import (
	"context"

	"github.com/sudokudb/sudokudb/store"
)

func (s *server) gaugeImports() {
	s.gauge("sudokudb_imports", "Imports, dry runs included.", []string{"state"}, func(ctx context.Context, set setGauge) error {
		totals, err := s.store.ImportTotals(ctx)
		if err != nil {
			return err
		}
		// The states that an alert would watch are there even when they are 0.
		imports := map[store.ImportState]int64{store.ImportQueued: 0, store.ImportRunning: 0, store.ImportFailed: 0}
		for _, total := range totals {
			imports[total.State] = total.Imports
		}
		for state, count := range imports {
			set(float64(count), string(state))
		}
		return nil
	})
	s.gauge("sudokudb_import_lines", "Lines of all real imports so far.", []string{"outcome"}, func(ctx context.Context, set setGauge) error {
		totals, err := s.store.ImportTotals(ctx)
		if err != nil {
			return err
		}
		var added, duplicates, refused int64
		for _, total := range totals {
			added, duplicates, refused = added+total.Added, duplicates+total.Duplicates, refused+total.Refused
		}
		set(float64(added), "added")
		set(float64(duplicates), "duplicate")
		set(float64(refused), "refused")
		return nil
	})
}
