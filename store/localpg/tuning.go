//go:build linux || darwin

package localpg

import (
	"fmt"
	"slices"
	"strings"
)

// tuning returns settings for a catalogue of some ten million puzzles on a machine that does other work
// too. They would outrank ALTER SYSTEM, so those named in its file, overrides, are left out.
func tuning(memory uint64, disposable bool, overrides string) []string {
	megabytes := func(share, least, most uint64) string {
		return fmt.Sprintf("%dMB", min(max(memory>>20/share, least), most))
	}
	settings := []string{
		"jit=off", // compiling takes longer than any of our queries
		"random_page_cost=1.1",
		"autovacuum_naptime=10s", // an import changes the statistics in seconds
		"work_mem=16MB",
		"wal_level=minimal",
		"max_wal_senders=0",
		"client_connection_check_interval=2s", // a killed client's query must not keep its locks
		"log_checkpoints=off",
		"timezone=UTC",
		"log_timezone=UTC",
	}
	if disposable {
		settings = append(settings, "max_connections=500", "shared_buffers=128MB",
			"fsync=off", "full_page_writes=off")
	} else {
		settings = append(settings, "max_connections=200", "max_wal_size=4GB", "checkpoint_timeout=15min",
			"shared_buffers="+megabytes(6, 128, 4096),
			"effective_cache_size="+megabytes(2, 512, 65536),
			"maintenance_work_mem="+megabytes(32, 64, 512))
	}
	for line := range strings.Lines(overrides) {
		name, _, _ := strings.Cut(line, "=")
		prefix := strings.ToLower(strings.TrimSpace(name)) + "="
		settings = slices.DeleteFunc(settings, func(setting string) bool { return strings.HasPrefix(setting, prefix) })
	}
	return settings
}
