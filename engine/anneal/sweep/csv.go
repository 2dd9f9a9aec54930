package sweep

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/anneal"
)

// header names the columns. The first seven are the design, so each row says how to repeat it.
const header = "order,fixed,origin,instances,runs_each,max_moves,seed,runs,solved,success,success_low,success_high,mean_moves,mean_reheats"

// WriteCSV writes a header and a row for each point. The means are empty where no run was solved.
func WriteCSV(w io.Writer, points []Point) error {
	var text strings.Builder
	text.WriteString(header + "\n")
	for _, p := range points {
		means := ","
		if p.Solved > 0 {
			means = fmt.Sprintf("%.0f,%.3f", p.MeanMoves, p.MeanReheats)
		}
		fmt.Fprintf(&text, "%d,%v,%s,%d,%d,%d,%d,%d,%d,%.4f,%.4f,%.4f,%s\n", p.Order, p.Fixed, p.Origin,
			p.Instances, p.RunsEach, p.MaxMoves, p.Seed, p.Runs(), p.Solved, p.Rate(), p.Low, p.High, means)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// ReadCSV reads what WriteCSV wrote, and nothing else.
func ReadCSV(r io.Reader) ([]Point, error) {
	reader := csv.NewReader(r)
	names, err := reader.Read()
	if err != nil || strings.TrimPrefix(strings.Join(names, ","), "\uFEFF") != header {
		return nil, fmt.Errorf("not the results of a sweep: the first line must be %s", header)
	}
	var points []Point
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return points, nil
		} else if err != nil {
			return nil, err
		}
		point, err := parseRow(names, fields)
		if err == nil && slices.ContainsFunc(points, func(p Point) bool { return Compare(p, point) == 0 }) {
			err = fmt.Errorf("a second row for order %d at %v fixed", point.Order, point.Fixed)
		}
		if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		points = append(points, point)
	}
}

func parseRow(names, fields []string) (p Point, err error) {
	var origin string
	var runs int
	var rate float64
	for i, target := range []any{&p.Order, &p.Fixed, &origin, &p.Instances, &p.RunsEach, &p.MaxMoves, &p.Seed,
		&runs, &p.Solved, &rate, &p.Low, &p.High, &p.MeanMoves, &p.MeanReheats} {
		if fields[i] == "" && p.Solved == 0 && strings.HasPrefix(names[i], "mean_") {
			continue
		}
		if _, err := fmt.Sscanln(fields[i], target); err != nil {
			return p, fmt.Errorf("%s cannot be %.20q", names[i], fields[i])
		}
	}
	if p.Origin, err = anneal.ParseOrigin(origin); err != nil {
		return p, err
	}
	if err := p.Validate(); err != nil {
		return p, err
	}
	if runs != p.Runs() || p.Solved < 0 || p.Solved > runs || !(p.Low >= 0 && p.Low <= p.High && p.High <= 1) ||
		!(p.MeanMoves >= 0 && p.MeanMoves <= float64(p.MaxMoves)) {
		return p, errors.New("the results do not fit the design")
	}
	return p, nil
}
