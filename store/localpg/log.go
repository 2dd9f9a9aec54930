//go:build linux || darwin

package localpg

import (
	"os"
	"slices"
	"strings"
	"syscall"
)

const (
	logName    = "postgres.log"
	largestLog = 8 << 20
)

// logFile is Postgres's log, opened to append.
type logFile struct {
	*os.File
	start int64
}

// openLog first sets a large log aside, in place of the one before.
func openLog(path string) (logFile, error) {
	if info, err := os.Lstat(path); err == nil && info.Size() > largestLog {
		_ = os.Rename(path, path+".old")
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return logFile{}, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return logFile{}, err
	}
	return logFile{file, info.Size()}, nil
}

// news returns the last lines written since the log was opened, but for the refusals that our own
// asking causes while Postgres starts.
func (l logFile) news() string {
	const mostBytes, mostLines = 64 << 10, 8
	from := l.start
	if info, err := l.Stat(); err == nil {
		from = max(from, info.Size()-mostBytes)
	}
	text := make([]byte, mostBytes)
	n, _ := l.ReadAt(text, from)
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(text[:n])), "\n"), func(line string) bool {
		return strings.Contains(line, "the database system is ") || strings.Contains(line, "Consistent recovery state")
	})
	return strings.Join(lines[max(len(lines)-mostLines, 0):], "\n")
}
