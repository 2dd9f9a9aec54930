// Package localpg runs the private Postgres that sudokudb uses when it is given no other.
//
// Any number of processes may use one data folder. Three file locks keep them in step, and since the
// kernel frees a dead process's locks, none of this depends on a clean exit:
//
//	users.lock     shared by every user
//	watchdog.lock  taken by the user that starts Postgres, and handed on to the watchdog
//	postgres.lock  inherited by every Postgres process
//
// The watchdog is this program, run again. It is Postgres's parent, and stops it once it can take
// users.lock for itself; a newcomer waits on that lock meanwhile. If Postgres or the watchdog dies,
// whichever user first finds watchdog.lock free starts both again.
//
// Postgres listens only on a Unix socket in a folder that nobody else can enter.
package localpg

import (
	"cmp"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// Options say where the private Postgres lives and where its programs come from.
type Options struct {
	// Dir is the data folder, made if need be. The default is DefaultDir().
	Dir string
	// Logger hears of downloads, the first start and restarts. The default is silence.
	Logger *slog.Logger
	// BinDir is the only folder in which to look for Postgres's programs. The default is
	// SUDOKUDB_POSTGRES_BIN, or else PATH and the usual places.
	BinDir string
	// Mirror is the address to download Postgres from when none is installed, or "off". The default is
	// SUDOKUDB_POSTGRES_MIRROR, or else the builds' own release page. Checksums are pinned either way.
	Mirror string
	// Disposable gives up safety in a power cut for speed, for tests.
	Disposable bool

	provider  embeddedpostgres.BinaryProvider // replaces the download
	cacheBase string                          // replaces the user's cache folder
}

func (o Options) withDefaults() Options {
	o.Dir = cmp.Or(o.Dir, DefaultDir())
	o.BinDir = cmp.Or(o.BinDir, os.Getenv("SUDOKUDB_POSTGRES_BIN"))
	o.Mirror = cmp.Or(o.Mirror, os.Getenv("SUDOKUDB_POSTGRES_MIRROR"))
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	return o
}

// DefaultDir is the current user's data folder, or "" for a user without a home.
func DefaultDir() string {
	if os.Geteuid() == 0 {
		return "/var/lib/sudokudb"
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "sudokudb")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "sudokudb")
	}
	return filepath.Join(home, ".local", "share", "sudokudb")
}
