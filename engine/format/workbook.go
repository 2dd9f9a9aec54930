package format

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
)

// workbook is an .xlsx file. It is read here and not by a spreadsheet library because those hold
// the whole file in memory, and slow the start of every command with their tables.
type workbook struct {
	*reader
	parts map[string]*zip.File

	from1904   bool
	dateStyles []bool

	// The shared strings, end to end. A large sheet has hundreds of megabytes of them.
	strings    spool
	stringEnds []uint32
}

const (
	maxSharedStrings = 8 << 20
	maxListed        = 1 << 16 // sheets, relationships, styles or number formats
)

type sheetEntry struct{ name, part string }

func (r *reader) workbook(archive *zip.Reader, name string) error {
	w := workbook{reader: r, parts: map[string]*zip.File{}}
	defer w.strings.close()
	for _, part := range archive.File {
		w.parts[part.Name] = part
	}
	sheets, stringsPart, stylesPart, err := w.contents()
	if err == nil && stringsPart != "" {
		err = w.readStrings(stringsPart)
	}
	if err == nil && stylesPart != "" {
		err = w.readStyles(stylesPart)
	}
	for _, sheet := range sheets {
		if err == nil {
			r.name = inside(name, sheet.name)
			err = w.readSheet(sheet.part)
		}
	}
	return err
}

// part calls visit for each element of one of the workbook's XML files.
func (w *workbook) part(name string, visit func(*xmlStream, xml.StartElement) error) error {
	member := w.parts[name]
	if member == nil {
		return fmt.Errorf("%w: the workbook lacks %s", ErrDamaged, printable(name, 80))
	}
	in, err := w.unzip(member)
	if err != nil {
		return err
	}
	buffered := bufio.NewReader(in)
	head, err := sniff(buffered)
	if err != nil {
		return err
	}
	s := newXMLStream(decoded(buffered, head))
	switch err := s.within(func(element xml.StartElement) error { return visit(s, element) }); {
	case s.failed != nil:
		return s.failed
	case err == nil || w.stopped != nil || IsBadInput(err):
		return err
	default:
		return fmt.Errorf("%w: in %s: %s", ErrDamaged, printable(name, 80), printable(err.Error(), 200))
	}
}

var errTooManyListed = fmt.Errorf("%w: the workbook lists more than %d sheets or styles", ErrLimit, maxListed)

// contents finds the worksheets, in the order of their tabs, and the parts that they share.
func (w *workbook) contents() (sheets []sheetEntry, stringsPart, stylesPart string, err error) {
	worksheets := map[string]string{}
	err = w.part("xl/_rels/workbook.xml.rels", func(_ *xmlStream, element xml.StartElement) error {
		target, absolute := strings.CutPrefix(attribute(element, "Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		if w.parts[target] == nil {
			target = printable(target, 80)
		}
		switch path.Base(attribute(element, "Type")) {
		case "worksheet":
			worksheets[printable(attribute(element, "Id"), 80)] = target
		case "sharedStrings":
			stringsPart = target
		case "styles":
			stylesPart = target
		}
		if len(worksheets) > maxListed {
			return errTooManyListed
		}
		return nil
	})
	if err != nil {
		return nil, "", "", err
	}
	err = w.part("xl/workbook.xml", func(_ *xmlStream, element xml.StartElement) error {
		if element.Name.Local == "workbookPr" && attribute(element, "date1904") != "" {
			w.from1904, _ = strconv.ParseBool(attribute(element, "date1904"))
		}
		if id := attribute(element, "id"); element.Name.Local == "sheet" && worksheets[id] != "" {
			sheets = append(sheets, sheetEntry{printable(attribute(element, "name"), 80), worksheets[id]})
			delete(worksheets, id)
		}
		return nil
	})
	return sheets, stringsPart, stylesPart, err
}

func (w *workbook) readStrings(part string) error {
	return w.part(part, func(s *xmlStream, element xml.StartElement) error {
		if element.Name.Local != "si" {
			return nil
		}
		text, err := richText(s)
		if err != nil {
			return err
		}
		if len(w.stringEnds) == maxSharedStrings || w.strings.size+int64(len(text)) >= 1<<32 {
			return fmt.Errorf("%w: the workbook has more than %d different texts", ErrLimit, maxSharedStrings)
		}
		if _, err := io.WriteString(&w.strings, text); err != nil {
			s.failed = err
			return err
		}
		w.stringEnds = append(w.stringEnds, uint32(w.strings.size))
		return nil
	})
}

func (w *workbook) sharedString(index string) (string, error) {
	i, err := strconv.Atoi(strings.TrimSpace(index))
	if err != nil || i < 0 || i >= len(w.stringEnds) {
		return "", fmt.Errorf("there is no shared string %q", printable(index, 20))
	}
	var start uint32
	if i > 0 {
		start = w.stringEnds[i-1]
	}
	text := make([]byte, w.stringEnds[i]-start)
	_, err = w.strings.ReadAt(text, int64(start))
	return string(text), err
}

// richText joins the runs of the string just opened, without their phonetic readings.
func richText(s *xmlStream) (string, error) {
	var text string
	err := s.within(func(element xml.StartElement) error {
		if name := element.Name.Local; name != "t" && name != "rPh" {
			return nil
		}
		run, err := s.text()
		if element.Name.Local == "t" && len(text) <= MaxLine {
			text += run
		}
		return err
	})
	// Excel escapes a carriage return.
	return strings.ReplaceAll(text, "_x000D_", ""), err
}

func (w *workbook) readStyles(part string) error {
	custom := map[int]bool{}
	formatOf := func(element xml.StartElement) int {
		id, _ := strconv.Atoi(attribute(element, "numFmtId"))
		return id
	}
	return w.part(part, func(s *xmlStream, element xml.StartElement) error {
		switch element.Name.Local {
		case "numFmt":
			if custom[formatOf(element)] = isDateFormat(attribute(element, "formatCode")); len(custom) > maxListed {
				return errTooManyListed
			}
		case "cellXfs":
			return s.within(func(style xml.StartElement) error {
				if style.Name.Local == "xf" {
					id := formatOf(style)
					isDate, isCustom := custom[id]
					isBuiltIn := id >= 14 && id <= 17 || id == 22 || id >= 27 && id <= 31 || id == 36 || id >= 50 && id <= 58
					w.dateStyles = append(w.dateStyles, isDate || !isCustom && isBuiltIn)
				}
				if len(w.dateStyles) > maxListed {
					return errTooManyListed
				}
				return nil
			})
		}
		return nil
	})
}

// isDateFormat looks for a day or a year in a number format, outside its literal text.
func isDateFormat(code string) bool {
	var closer rune
	escaped := false
	for _, r := range strings.ToLower(code) {
		switch {
		case escaped:
			escaped = false
		case closer != 0:
			if r == closer {
				closer = 0
			}
		case r == '\\' || r == '_' || r == '*':
			escaped = true
		case r == '"':
			closer = '"'
		case r == '[':
			closer = ']'
		case r == 'd' || r == 'y':
			return true
		}
	}
	return false
}
