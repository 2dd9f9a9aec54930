package store

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A path is a way through one index that passes every puzzle that a filter can match.
//
// Postgres cannot tell which index suits a filter: it guesses that matches are spread evenly, and
// scans millions of rows when they are rare or lie together. The counts tell exactly, so the store
// chooses the path itself, and words the query so that no other index can serve it.
//
// Each index is ordered by (prefix, column, key). A lane is a stretch of it with one prefix and a
// range of the column. Lanes with one value each are in key order, and merge into key order; lanes
// with a range merge into the column's order:
//
//	level=hard, by key      rating 2.5 | 2.6 | ... | 4.0       a lane for each rating
//	level=hard, by rating   rating 2.5 to 4.0                  one lane
//	minimal, by givens      easy 17-40 | medium 17-40 | ...    a lane for each level
type path struct {
	index
	lanes []lane
	// order is the sort that the lanes merge into.
	order SortField
	// rest is what is left of the filter to check on each row. With nothing left, the index alone is read.
	rest conditions
}

type lane struct {
	prefix, low, high int32
	// size counts its entries.
	size int64
	// follows is true if the index has no entries between the lane before and this one.
	follows bool
}

type index struct {
	table, key     string
	prefix, column string // either may be absent
	// cast makes a lane's integer comparable with the column.
	cast string
	// only is the condition of a partial index.
	only string
}

var (
	keyIndex    = index{table: "puzzles p", key: "p.key"}
	ratingIndex = index{table: "puzzles p", key: "p.key", column: "p.rating"}
	givensIndex = index{table: "puzzles p", key: "p.key", prefix: "p.level", column: "p.givens"}
	effortIndex = index{table: "puzzles p", key: "p.key", prefix: "p.level", column: "p.effort"}
	shapeIndex  = index{table: "puzzles p", key: "p.key", prefix: "p.symmetries", column: "p.minimal", cast: "::boolean"}
	sourceIndex = index{table: "sightings s", key: "s.puzzle_key", column: "s.source_key"}
)

// lastIndexedTechnique is the highest technique that has a partial index.
const lastIndexedTechnique = 39

func (p path) size() (total int64) {
	for _, lane := range p.lanes {
		total += lane.size
	}
	return total
}

// holdsEachMatchOnce reports whether the lanes' sizes count the matches and nothing else. A puzzle
// may be in several sources.
func (p path) holdsEachMatchOnce() bool {
	return len(p.rest) == 0 && (p.index != sourceIndex || len(p.lanes) == 1)
}

// What an entry of a path costs, in units of about 0.2 µs.
const (
	indexCost     = 1  // the index alone is read
	neighbourCost = 3  // the row is read, next to the one before
	scatteredCost = 20 // the row is read, anywhere in the table
)

func (p path) entryCost() int64 {
	switch {
	case len(p.rest) == 0:
		return indexCost
	case p.index == keyIndex:
		return neighbourCost
	default:
		return scatteredCost
	}
}

// paths lists every path for the census's filter.
func (c *census) paths() []path {
	everything := []lane{{size: c.total}}
	paths := []path{
		c.shelfPath(keyIndex, everything, ByArrival),
		c.shelfPath(ratingIndex, c.byRating, ByArrival),
		c.shelfPath(ratingIndex, joinLanes(c.byRating), ByRating),
		c.shelfPath(givensIndex, c.byGivens, ByArrival),
		c.shelfPath(givensIndex, joinLanes(c.byGivens), ByGivens),
		c.shelfPath(shapeIndex, c.byShape, ByArrival),
		c.effortPath(),
	}
	for _, technique := range c.filter.techniques() {
		if technique > 0 && technique <= lastIndexedTechnique {
			partial := keyIndex
			partial.only = hasTechnique(technique)
			rest := c.conditionsBut(partial.only, c.filter.gradedCondition())
			paths = append(paths, path{partial, []lane{{size: c.withTechnique[technique]}}, ByArrival, rest})
		}
	}
	if len(c.bySource) > 0 {
		paths = append(paths, path{sourceIndex, c.bySource, ByArrival, c.conditionsBut(seenIn(c.sourceKeys()))})
	}
	return paths
}

// shelfPath needs no check of the shelf's columns if its lanes hold matching shelves alone.
func (c *census) shelfPath(ix index, lanes []lane, order SortField) path {
	p := path{ix, lanes, order, c.conditions}
	if p.size() == c.onShelves {
		p.rest = c.conditionsBut(c.filter.shelfConditions()...)
	}
	return p
}

func (c *census) effortPath() path {
	lanes := slices.Clone(c.byLevel)
	for i := range lanes {
		lanes[i].low, lanes[i].high = int32(c.filter.MinEffort), int32(cmp.Or(c.filter.MaxEffort, math.MaxInt16))
	}
	return c.shelfPath(effortIndex, lanes, ByEffort)
}

func (c *census) conditionsBut(met ...string) conditions {
	return slices.DeleteFunc(slices.Clone(c.conditions), func(condition string) bool { return slices.Contains(met, condition) })
}

// joinLanes makes one lane of those that share a prefix and have no other entries between them.
func joinLanes(lanes []lane) []lane {
	var joined []lane
	for _, next := range lanes {
		if last := len(joined) - 1; last >= 0 && joined[last].prefix == next.prefix && next.follows {
			joined[last].high = next.high
			joined[last].size += next.size
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// stretch is the part of a lane that a query reads: after one entry, up to a value of the column,
// and no more than a quota of entries.
type stretch struct {
	prefix, afterValue, afterKey, until, quota int32
}

// query returns SQL for the stretches' entries, in the columns rank, key, matches and last. The
// last entry of a stretch is marked only if its quota ran out.
func (p path) query(stretches []stretch, sortedBy SortField, descending bool) string {
	rank := sortedBy.rank()
	beyond, within, direction := ">", "<=", ""
	if descending {
		beyond, within, direction = "<", ">=", " DESC"
	}
	var where conditions
	where.add(p.only != "", "%s", p.only)
	where.add(p.prefix != "", "%s = lane.prefix", p.prefix)
	order := p.key + direction
	if p.column == "" {
		where.add(true, "%s %s lane.after_key", p.key, beyond)
	} else {
		// Ranges, not equalities: the order must keep the column in it, so that only this index gives it.
		where.add(true, "(%s, %s) %s (lane.after_value%s, lane.after_key)", p.column, p.key, beyond, p.cast)
		where.add(true, "%s %s lane.until%s", p.column, within, p.cast)
		order = p.column + direction + ", " + order
	}
	matches := p.rest.String()
	if p.index == sourceIndex {
		const ofSighting = "(SELECT %s FROM puzzles p WHERE p.key = s.puzzle_key)"
		if len(p.rest) > 0 {
			matches = fmt.Sprintf(ofSighting, matches)
		}
		if sortedBy != ByArrival {
			rank = fmt.Sprintf(ofSighting, rank)
		}
	}
	var columns [5][]int32
	var largest int32
	for _, s := range stretches {
		for i, value := range [...]int32{s.prefix, s.afterValue, s.afterKey, s.until, s.quota} {
			columns[i] = append(columns[i], value)
		}
		largest = max(largest, s.quota)
	}
	// The inner limit is for the planner, which cannot see the lanes' own. It is read lazily.
	return fmt.Sprintf(`SELECT entry.* FROM unnest(%s, %s, %s, %s, %s) AS lane (prefix, after_value, after_key, until, quota),
		LATERAL (SELECT *, row_number() OVER (ROWS CURRENT ROW) = lane.quota AS last FROM (
			SELECT %s::integer AS rank, %s AS key, %s AS matches FROM %s WHERE %s ORDER BY %s LIMIT %d
		) ordered LIMIT lane.quota) entry`,
		integerArray(columns[0]), integerArray(columns[1]), integerArray(columns[2]), integerArray(columns[3]), integerArray(columns[4]),
		rank, p.key, matches, p.table, where, order, largest)
}
