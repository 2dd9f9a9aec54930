package templates

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade"
)

// lesson teaches one technique.
type lesson struct {
	Technique grade.Technique
	Summary   string // one line
	Why       string // the argument
	Spot      string // how to look for it
}

// chapter is a group of related lessons.
type chapter struct {
	Title   string
	Intro   string
	Lessons []lesson
}

// Ratings is the span of ratings that the technique's steps get.
func (l lesson) Ratings() string {
	lowest, highest := l.Technique.Range()
	switch {
	case lowest == highest:
		return lowest.String()
	case lowest.Level() >= grade.Diabolical:
		return "from " + lowest.String() // a chain's rating grows with its length
	default:
		return lowest.String() + "–" + highest.String()
	}
}

// Level is the easiest level that can need the technique.
func (l lesson) Level() grade.Level {
	lowest, _ := l.Technique.Range()
	return lowest.Level()
}

func chapters() []chapter { return slices.Concat(patternChapters(), chainChapters()) }

// lessons lists every lesson in reading order.
func lessons() []lesson {
	var all []lesson
	for _, c := range chapters() {
		all = append(all, c.Lessons...)
	}
	return all
}

func patternChapters() []chapter {
	return []chapter{{
		"Singles",
		"Each of these puts a digit in the grid, and none needs pencil marks.",
		[]lesson{{
			grade.HiddenSingle,
			"A digit has one place left in a row, column or box.",
			"Every house (a row, column or box) holds each digit once. If all but one of its empty cells already see that digit somewhere, the digit goes in the one that does not, whatever else might have fitted there.",
			"Choose a digit that is often on the grid. Run your eye along the rows and columns through each copy, and look for a box in which they leave one cell free. Then try the fullest rows and columns.",
		}, {
			grade.DirectPointing,
			"A digit confined to one line of a box leaves a single in the next box.",
			"If a digit's places in a box all lie on one line, it is on that line whichever place is right. So it blocks the line just as a written digit would, and another box on the line may be left with one place for it.",
			"When scanning leaves two or three places in a box and they line up, carry on scanning along that line as if the digit were already written.",
		}, {
			grade.DirectHiddenPair,
			"Two digits reserve two cells, which leaves one place for a third.",
			"If two digits can each go only in the same two cells of a house, they fill both. Those cells are closed to every other digit, and one of the others may then have a single place left in the house.",
			"Look for two digits that stand in the same rows and columns round a box, since they block the same cells. Count the two cells that they leave as full, and scan the box again.",
		}, {
			grade.NakedSingle,
			"A cell sees eight different digits, so it holds the ninth.",
			"A cell cannot repeat a digit of its row, its column or its box. When those three between them hold eight different digits, one is left.",
			"Try cells where a well-filled row crosses a well-filled column, and count from 1 to 9. With pencil marks it is the cell with a single mark.",
		}, {
			grade.DirectHiddenTriplet,
			"Three digits reserve three cells, which leaves one place for a fourth.",
			"If three digits have only three cells of a house between them, they fill all three. Another digit that seemed to have several places in the house may then have just one.",
			"Look for a line with three digits that a crossing box lacks. They are pushed into the box's other cells; if only three of those are empty, count them as full and scan again.",
		}},
	}, {
		"Intersections and subsets",
		"From here on a step removes candidates, the digits still possible in a cell, so pencil marks help.",
		[]lesson{{
			grade.Pointing,
			"A digit confined to one line of a box leaves the rest of that line.",
			"The box must have the digit, and all its places for it are on one row or column. That line will therefore get the digit inside the box, and cannot have it anywhere else.",
			"Go through the boxes one digit at a time, looking for two or three candidates in a line and none beside it.",
		}, {
			grade.Claiming,
			"A digit confined to one box of a line leaves the rest of that box.",
			"The row or column must have the digit, and all its places for it are in one box. The box will therefore get the digit on that line, and its other six cells cannot have it.",
			"This is pointing seen from the other side. Follow each line for one digit, and notice when its candidates stop at the edges of a box.",
		}, {
			grade.NakedPair,
			"Two cells of a house have only the same two candidates.",
			"One of the cells takes one digit and the other takes the other. Either way round, both digits are used up, so they can be removed from every other cell of the house.",
			"Whenever a cell is down to two candidates, glance along its row, column and box for its twin.",
		}, {
			grade.HiddenPair,
			"Two digits have only the same two cells in a house.",
			"Both digits must appear in the house, and there are just two cells for them. That leaves no room in those cells for anything else, so their other candidates go.",
			"For each house, note the digits with exactly two places. Two that share both places are a pair, however many other marks surround them.",
		}, {
			grade.NakedTriplet,
			"Three cells of a house have only three candidates between them.",
			"Three cells need three different digits, and only three are on offer. All are used up there, so they can be removed from the rest of the house. A cell need not have all three: 12, 23 and 13 make a triplet.",
			"Take a cell with two or three candidates and look for two more in the house that bring the total to no more than three digits.",
		}, {
			grade.HiddenTriplet,
			"Three digits have only three cells of a house between them.",
			"The three digits need a cell each, and only three cells will take any of them. Those cells are spoken for, so their other candidates go.",
			"In a house with many empty cells, list the digits that have two or three places, and see whether three of them keep to the same three cells.",
		}, {
			grade.NakedQuad,
			"Four cells of a house have only four candidates between them.",
			"Four cells need four different digits, and only four are on offer, so no other cell of the house can have any of them.",
			"Look only in houses that are almost empty. In a fuller one the remaining cells form a hidden pair or triplet, which is easier to see and removes the same candidates.",
		}, {
			grade.HiddenQuad,
			"Four digits have only four cells of a house between them.",
			"The four digits need a cell each, and only four cells will take any of them, so every other candidate in those cells goes.",
			"It is very rare, and worth seeking only in a house with all nine cells empty. Set aside the digits with five or more places, and compare the rest.",
		}},
	}, {
		"Fish and wings",
		"Patterns that reach across several houses. A fish follows one digit; a wing joins three cells.",
		[]lesson{{
			grade.XWing,
			"In two rows, a digit is confined to the same two columns.",
			"The four places form a rectangle. Each row needs the digit and they cannot use the same column, so it takes two opposite corners. Both columns are then served, and the digit leaves their other cells. Rows and columns can swap roles.",
			"Look at one digit at a time. Find the rows in which it has exactly two places and compare them; then do the same for columns.",
		}, {
			grade.Swordfish,
			"In three rows, a digit is confined to the same three columns.",
			"The three rows each need the digit, in three different columns, and only three are available. Each of those columns gets the digit from one of the rows, so it leaves their other cells. Rows and columns can swap roles.",
			"For one digit, list the rows with two or three places. A row need not use all three columns, so the shape is often ragged.",
		}, {
			grade.Jellyfish,
			"In four rows, a digit is confined to the same four columns.",
			"The four rows must share out the four columns between them, one each. No other row can put the digit in those columns. Rows and columns can swap roles.",
			"Try a digit that has been placed once or not at all. For any other, a smaller fish in the other direction does the same work.",
		}, {
			grade.XYWing,
			"A cell with two candidates forces the same digit into one of two others.",
			"A pivot holds X or Y. It sees one wing that holds X or Z, and another that holds Y or Z. Whichever the pivot is, one wing becomes Z, so no cell that sees both wings can be Z.",
			"Look only at cells with two candidates. Seek three that use three digits in three different pairs, with one cell seeing the other two.",
		}, {
			grade.XYZWing,
			"Like an XY-wing, but the pivot may hold the shared digit too.",
			"A pivot holds X, Y or Z, and sees wings that hold X or Z, and Y or Z. If the pivot is not Z itself, it makes one wing Z. So a cell that sees all three cannot be Z.",
			"Start from a cell with three candidates. One wing is in its box and the other on its row or column; the removals are in the box, on that line.",
		}},
	}, {
		"Uniqueness and exclusion",
		"A proper puzzle has one solution, so anything that would give it two is false. Exclusion tries a few cells' digits together.",
		[]lesson{{
			grade.UniqueRectangle,
			"Four cells in two boxes must not come down to the same two digits.",
			"If the corners of a rectangle over two boxes held only the same two digits, none of them given, the digits could be swapped for a second solution. So some corner holds something else. If only one corner has other candidates, it loses the pair; if several do, one of their extras is true, which can rule out candidates nearby.",
			"When you find a naked pair on one line, look for the same two digits in the matching cells of a parallel line.",
		}, {
			grade.UniqueLoop,
			"A unique rectangle stretched over six or more cells.",
			"Take a closed path of cells that share two candidates and meets each of its houses exactly twice. If it held only those two digits, they could be swapped all the way round for a second solution. So one of the path's extra candidates is true.",
			"When one pair of candidates turns up all over the grid, follow it from house to house and see whether it returns to its start.",
		}, {
			grade.BUG,
			"Not every empty cell can come down to two candidates.",
			"If every empty cell had two candidates, and every candidate two places in each house, any solution could be turned into another by taking the other digit everywhere. So one of the few candidates that spoil this pattern is true.",
			"Late in a puzzle, notice when all cells but one have two candidates. That cell takes the digit that appears three times in its row, column and box.",
		}, {
			grade.AlignedPairExclusion,
			"Every way of filling two cells with some candidate would empty a third.",
			"List the pairs of digits that two cells could hold together. Cross out a pair if it repeats a digit in one house, or uses both candidates of a cell that sees the two. A candidate that is in no remaining pair goes.",
			"Choose two cells that both see several cells with two candidates, usually where a box meets a line, and write the pairs down.",
		}, {
			grade.AlignedTripletExclusion,
			"The same trial of combinations, over three cells.",
			"List the ways of filling three cells. Cross out a way if it repeats a digit in one house, or uses every candidate of a cell that sees all three. A candidate that is in no remaining way goes.",
			"Try the three cells where a box meets a line, when the cells round them have few candidates. Expect to need paper.",
		}},
	}}
}
