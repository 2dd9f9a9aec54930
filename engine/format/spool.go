package format

import (
	"io"
	"os"
)

// spool holds bytes for random access: the newest in memory, the rest in a temporary file.
type spool struct {
	file   *os.File
	recent []byte
	size   int64
}

const spoolMemory = 8 << 20

func (s *spool) Write(p []byte) (int, error) {
	if len(s.recent)+len(p) > spoolMemory {
		if err := s.spill(); err != nil {
			return 0, err
		}
	}
	s.recent = append(s.recent, p...)
	s.size += int64(len(p))
	return len(p), nil
}

func (s *spool) spill() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "sudokudb-spool-*"); err != nil {
			return err
		}
		// Where an open file can be removed, even a killed process leaves nothing behind.
		_ = os.Remove(s.file.Name())
	}
	_, err = s.file.Write(s.recent)
	s.recent = s.recent[:0]
	return err
}

func (s *spool) ReadAt(p []byte, offset int64) (n int, err error) {
	spilled := s.size - int64(len(s.recent))
	if offset < spilled {
		if n, err = s.file.ReadAt(p[:min(int64(len(p)), spilled-offset)], offset); err != nil || n == len(p) {
			return n, err
		}
		offset = spilled
	}
	if offset < s.size {
		n += copy(p[n:], s.recent[offset-spilled:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
