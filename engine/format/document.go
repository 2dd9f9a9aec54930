package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/transform"
)

var errValueTooLong = errors.New("one value is longer than the limit of " + ByteSize(MaxValue))

// document feeds a JSON or XML decoder with UTF-8. It bounds what the decoder may take in for one
// value, and turns its offsets into line numbers.
type document struct {
	in     io.Reader
	failed error // of the input, as against its syntax

	unseen  []byte // what was read beyond the last mark
	offset  int64  // of the last mark
	line    int    // there, from 0
	afterCR bool
}

func newDocument(in *bufio.Reader) *document {
	return &document{in: transform.NewReader(in, westernFallback{})}
}

func (d *document) Read(p []byte) (int, error) {
	if len(d.unseen) > MaxValue {
		return 0, errValueTooLong
	}
	n, err := d.in.Read(p)
	d.unseen = append(d.unseen, p[:n]...)
	if err != nil && !errors.Is(err, io.EOF) {
		d.failed = err
	}
	return n, err
}

// mark says that the decoder has finished with all before offset, and returns the line there.
func (d *document) mark(offset int64) int {
	seen := d.unseen[:offset-d.offset]
	if bytes.ContainsAny(seen, "\r\n") {
		for _, b := range seen {
			if b == '\r' || b == '\n' && !d.afterCR {
				d.line++
			}
			d.afterCR = b == '\r'
		}
	}
	d.unseen, d.offset = d.unseen[len(seen):], offset
	return d.line + 1
}

// broken reports a decoder's error: as the input's own if it was, or else as a refusal.
func (r *reader) broken(d *document, language string, err error) error {
	if d.failed == nil {
		r.refuse(d.line+1, "", "the "+language+" cannot be read from here on: "+err.Error())
	}
	return d.failed
}
