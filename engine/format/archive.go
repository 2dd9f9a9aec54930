package format

import (
	"archive/zip"
	"bufio"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

var (
	gzipMagic     = []byte{0x1f, 0x8b}
	zipMagic      = []byte("PK\x03\x04")
	emptyZipMagic = []byte("PK\x05\x06")
)

// Lists of puzzles pack to a tenth or so, and one line repeated to a three-hundredth. What packs
// much better than that is a decompression bomb, and need not be unpacked to the limit.
const (
	maxRatio     = 500
	maxRatioFrom = 64 << 20
	maxDirectory = 32 << 20 // bytes of a zip's list of members, which is held in memory
)

var errNesting = fmt.Errorf("%w: archives are nested more than %d deep", ErrLimit, MaxNesting)

func (r *reader) gzip(in *bufio.Reader, name string, depth int) error {
	if depth == MaxNesting {
		return errNesting
	}
	packed := &countingReader{in: in}
	stream, err := gzip.NewReader(packed)
	if err != nil {
		return damaged(err)
	}
	return r.member(&unpacker{r: r, in: stream, packed: func() int64 { return packed.count }}, name, depth)
}

// member reads what came out of an archive, to its end, which is where its checksum stands.
func (r *reader) member(in io.Reader, name string, depth int) error {
	if err := r.file(in, name, depth+1); err != nil || r.stopped != nil {
		return err
	}
	_, err := io.Copy(io.Discard, in)
	return named(name, err)
}

// zip reads each member in turn. If whole is nil, in is first copied to where it can be sought.
func (r *reader) zip(in io.Reader, whole *io.SectionReader, name string, depth int) error {
	if depth == MaxNesting {
		return errNesting
	}
	if whole == nil {
		var copied spool
		defer copied.close()
		if _, err := io.Copy(&copied, io.LimitReader(in, r.maxUnpacked()+1)); err != nil {
			return err
		}
		if copied.size > r.maxUnpacked() {
			return r.tooLarge()
		}
		whole = io.NewSectionReader(&copied, 0, copied.size)
	}
	archive, err := r.openZip(whole)
	if err != nil {
		return err
	}
	for _, member := range archive.File {
		if member.Name == "xl/workbook.xml" {
			return r.workbook(archive, name)
		}
		if kind := foreignZips[member.Name]; kind != "" {
			return fmt.Errorf("%w: %s", ErrUnsupported, kind)
		}
	}
	for _, member := range archive.File {
		if member.FileInfo().IsDir() || isSystemFile(member.Name) {
			continue
		}
		if err := r.zipMember(member, inside(name, member.Name), depth); err != nil || r.stopped != nil {
			return err
		}
	}
	return nil
}

// isSystemFile is true of what macOS, Windows and Office leave in a folder.
func isSystemFile(name string) bool {
	base := strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
	return strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(base, "._") || strings.HasPrefix(base, "~$") ||
		base == ".ds_store" || base == "thumbs.db" || base == "desktop.ini"
}

// foreignZips names the documents that are zips, by a member that each has.
var foreignZips = map[string]string{
	"word/document.xml":     "a Word document; save it as plain text",
	"META-INF/manifest.xml": "an OpenDocument file; save it as .xlsx, CSV or plain text",
	"xl/workbook.bin":       "a binary Excel workbook; save it as .xlsx or CSV",
	"Index/Document.iwa":    "a Numbers or Pages document; export it as .xlsx or CSV",
}

func inside(archive, member string) string {
	member = printable(toUTF8(member), 200)
	if archive == "" {
		return member
	}
	return archive + "/" + member
}

func (r *reader) openZip(whole *io.SectionReader) (*zip.Reader, error) {
	tooMany := fmt.Errorf("%w: the zip holds more than %d files", ErrLimit, MaxMembers)
	directory := &budgetedReaderAt{in: whole, left: maxDirectory, spent: tooMany}
	archive, err := zip.NewReader(directory, whole.Size())
	// Members are never written out, so a path that leaves the archive does no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged(err)
	}
	directory.spent = nil
	if len(archive.File) > MaxMembers {
		return nil, tooMany
	}
	left := uint64(max(r.maxUnpacked()-r.unpacked, 0))
	for _, member := range archive.File {
		if member.UncompressedSize64 > left {
			return nil, r.tooLarge()
		}
		left -= member.UncompressedSize64
	}
	return archive, nil
}

// zipMember reads one member. One that holds something other than puzzles does not fail the rest.
func (r *reader) zipMember(member *zip.File, name string, depth int) error {
	in, err := r.unzip(member)
	if err != nil {
		return named(name, err)
	}
	err = r.member(in, name, depth)
	if !errors.Is(err, ErrEmpty) && !errors.Is(err, ErrUnsupported) {
		return err
	}
	r.name = name
	if reason := strings.TrimPrefix(err.Error(), name+": "); errors.Is(err, ErrEmpty) || errors.Is(err, errBinary) || errors.Is(err, errPicture) {
		r.skip(1, reason)
	} else {
		r.refuse(1, "", reason)
	}
	_, err = io.Copy(io.Discard, in)
	return named(name, err)
}

// unzip opens a member. Nothing needs closing: the archive owns the file.
func (r *reader) unzip(member *zip.File) (io.Reader, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, fmt.Errorf("%w: the zip has a password; unpack it first", ErrUnsupported)
	}
	in, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("%w: the zip uses compression method %d; unpack it first", ErrUnsupported, member.Method)
	} else if err != nil {
		return nil, damaged(err)
	}
	return &unpacker{r: r, in: in, packed: func() int64 { return int64(member.CompressedSize64) }}, nil
}

func (r *reader) maxUnpacked() int64 { return cmp.Or(r.options.MaxUnpacked, MaxUnpacked) }

func (r *reader) tooLarge() error {
	return fmt.Errorf("%w: it unpacks to more than %s", ErrLimit, ByteSize(r.maxUnpacked()))
}

// ByteSize writes a limit in the largest unit that divides it: "64 KiB".
func ByteSize(size int64) string {
	units := []string{"bytes", "KiB", "MiB", "GiB"}
	for len(units) > 1 && size > 0 && size%1024 == 0 {
		size, units = size/1024, units[1:]
	}
	return fmt.Sprintf("%d %s", size, units[0])
}

// damaged marks the errors of a broken archive, and lets those of its storage through.
func damaged(err error) error {
	var corrupt flate.CorruptInputError
	if errors.Is(err, ErrDamaged) {
		return err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, zip.ErrFormat) {
		return fmt.Errorf("%w: it ends too soon; was the download cut short?", ErrDamaged)
	}
	if errors.As(err, &corrupt) || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zip.ErrChecksum) {
		return fmt.Errorf("%w (%s)", ErrDamaged, err.Error())
	}
	return err
}

// unpacker holds what comes out of an archive to the limits. Its first error is final.
type unpacker struct {
	r      *reader
	in     io.Reader
	packed func() int64
	count  int64
	err    error
}

func (u *unpacker) Read(p []byte) (int, error) {
	if u.err != nil {
		return 0, u.err
	}
	n, err := u.in.Read(p)
	u.count += int64(n)
	u.r.unpacked += int64(n)
	switch {
	case u.r.unpacked > u.r.maxUnpacked():
		u.err = u.r.tooLarge()
	case u.count > maxRatioFrom && u.count/maxRatio > u.packed():
		u.err = fmt.Errorf("%w: it unpacks to more than %d times its size", ErrLimit, maxRatio)
	case errors.Is(err, io.EOF):
		u.err = io.EOF
	case err != nil:
		u.err = damaged(err)
	}
	return n, u.err
}

type countingReader struct {
	in    io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.in.Read(p)
	c.count += int64(n)
	return n, err
}

// budgetedReaderAt fails with spent, unless that is nil, once it has read left bytes.
type budgetedReaderAt struct {
	in    io.ReaderAt
	left  int64
	spent error
}

func (b *budgetedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if b.left -= int64(len(p)); b.left < 0 && b.spent != nil {
		return 0, b.spent
	}
	if offset < 0 {
		return 0, zip.ErrFormat
	}
	return b.in.ReadAt(p, offset)
}
