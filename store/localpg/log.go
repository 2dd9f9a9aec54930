//go:build linux || darwin

package localpg

import (
	"os"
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

// news returns the last lines written since the log was opened.
func (l logFile) news() string {
	const most = 2000
	from := l.start
	if info, err := l.Stat(); err == nil {
		from = max(from, info.Size()-most)
	}
	text := make([]byte, most)
	n, _ := l.ReadAt(text, from)
	return strings.TrimSpace(string(text[:n]))
}
