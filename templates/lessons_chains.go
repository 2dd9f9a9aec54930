package templates

import "github.com/sudokudb/sudokudb/engine/grade"

func chainChapters() []chapter {
	return []chapter{{
		"Chains of one digit",
		"A chain alternates two kinds of link. Strong: a digit has two places in a house, or a cell two candidates, so if one is false the other is true. Weak: two candidates exclude each other, so if one is true the other is false.",
		[]lesson{{
			grade.Skyscraper,
			"Two parallel lines with two places each, level at one end.",
			"A digit has two places in each of two rows, and one place of each is in the same column. That column can have the digit only once, so at least one of the other two places, the roofs, is true. A cell that sees both roofs cannot hold the digit. Rows and columns can swap roles.",
			"Look for an X-wing with one corner out of line.",
		}, {
			grade.TwoStringKite,
			"A row and a column with two places each, tied together in a box.",
			"A digit has two places in a row and two in a column, and one place of each is in the same box. The box can have the digit only once, so at least one of the two far ends is true. The cell that sees both far ends cannot hold the digit.",
			"For one digit, mark the rows and columns with exactly two places, and look for a box in which one of each ends.",
		}, {
			grade.TurbotFish,
			"Any two strong links of one digit, joined by a weak one.",
			"A digit has two places in each of two houses, and a place of the first sees a place of the second. Those two are not both true, so at least one of the outer places is. A cell that sees both outer places cannot hold the digit.",
			"It is the general form of the skyscraper and the kite. Count boxes with two places as well as lines.",
		}, {
			grade.XChain,
			"Three or more strong links of one digit, end to end.",
			"Suppose that the first place is false. Its strong link makes the second true, which makes the third false, and so on until the last is true. So one end or the other holds the digit, and no cell that sees both can.",
			"Draw every strong link of one digit, then look for a path that crosses from the end of each to a place that it sees.",
		}, {
			grade.XCycle,
			"A chain of one digit that closes on itself.",
			"When strong and weak links alternate all the way round a loop, its places are true and false by turns, in one of two ways. Either way each weak link has the digit at one end, so the digit leaves the rest of that link's house.",
			"Having built a chain of one digit, check whether its two ends see each other. An X-wing is the smallest such loop.",
		}},
	}, {
		"Chains of several digits",
		"The same links, but the chain may change digit inside a cell.",
		[]lesson{{
			grade.RemotePair,
			"A path of cells with the same two candidates, which must alternate.",
			"Along a path of cells that hold only the same two digits, each seeing the next, the digits alternate. Two cells an odd number of steps apart hold one each, so a cell that sees both can hold neither.",
			"When four or more cells show the same pair, label them A and B by turns, and look for cells that see both an A and a B.",
		}, {
			grade.WWing,
			"Two cells with the same pair, bridged by a strong link.",
			"Two cells that do not see each other both hold X or Y. Some house has just two places for X, one seeing each cell, so the cells cannot both be X. At least one is Y, and no cell that sees both can be.",
			"Find two distant cells with the same two candidates. Ask whether writing one digit in both would leave some house without a place for it.",
		}, {
			grade.XYChain,
			"A path of two-candidate cells that starts and ends with the same digit.",
			"If the first cell is not Z, it is its other digit. That forces the next cell, which forces the next, until the last becomes Z. So one end or the other is Z, and no cell that sees both can be.",
			"Where many cells have two candidates, choose one and follow what each digit forces, like dominoes. An XY-wing is the shortest case.",
		}, {
			grade.XYCycle,
			"A closed ring of two-candidate cells.",
			"Each cell of the ring shares a digit with the next, and the ring can be filled in just two ways. In both, each shared digit lands in one of the two neighbours, so it leaves every other cell that sees them both.",
			"Having built an XY-chain, check whether its ends see each other. If so, look for removals at every link.",
		}, {
			grade.MixedCycle,
			"A closed loop that uses both cells and houses as strong links.",
			"Strong and weak links alternate round a loop that changes digit on the way. Its candidates are true and false by turns, in one of two ways, so every weak link has exactly one true end. A candidate that sees both ends of one goes.",
			"Players also call it a continuous nice loop. Follow chains from a well-linked candidate, and notice when one returns to its start without a contradiction.",
		}, {
			grade.ForcingChain,
			"One assumption leads, link by link, to its own opposite.",
			"Assume that a candidate is true, and follow weak and strong links by turns. If they show that it is false, it is false. Likewise, a candidate whose absence would force it is true.",
			"Players also read it as an alternating inference chain. Mark the two-candidate cells and the two-place digits, and start where they are thickest.",
		}},
	}, {
		"Forcing nets",
		"Arguments that branch, or that remember what they have ruled out. Few people find these without writing them down.",
		[]lesson{{
			grade.Nishio,
			"Placing a digit here would leave no way to place the rest of it.",
			"Assume one candidate and follow that digit alone, crossing out its places and taking each single that appears. If some house is left without a place for the digit, the assumption was wrong.",
			"Copy one digit's candidates to an empty grid, and try those that see many of the others.",
		}, {
			grade.CellForcingChain,
			"Every candidate of one cell leads to the same conclusion.",
			"The cell must hold one of its candidates. Follow a chain from each; whatever they all agree on is true, though you still do not know what the cell holds.",
			"Choose a cell with three candidates among many strong links. Note what the first forces, and look for those results from the other two.",
		}, {
			grade.RegionForcingChain,
			"Every place of a digit in one house leads to the same conclusion.",
			"The house must have the digit in one of its places. Follow a chain from each; whatever they all agree on is true.",
			"Choose a digit with three places in a house, each of which sees a cell with two candidates, so that every chain gets a start.",
		}, {
			grade.DynamicChain,
			"A forcing chain that builds on its own removals.",
			"Under an assumption, candidates that have been ruled out stay out, so new singles appear that need several earlier results at once. An assumption that ends in a contradiction is false, and a result common to all the alternatives is true.",
			"Assume a candidate and solve on in a second colour, with singles only. When something breaks, trace back which steps it needed.",
		}, {
			grade.DynamicChainPlus,
			"A dynamic chain that may use pairs, intersections and X-wings on the way.",
			"When singles run out under an assumption, the simpler patterns may still apply to the candidates that are left. What they remove carries the argument on to a contradiction or a common result.",
			"Work as for a dynamic chain. When it stalls, look for pointing, claiming, pairs and X-wings among the cells that it has changed.",
		}, {
			grade.NestedChain,
			"Chains inside a chain: assumptions within an assumption.",
			"In the hardest puzzles no single assumption gets far, even with patterns. So under it a second chain is followed, whose conclusion becomes one link of the first.",
			"This is where a person would rather guess. Step through an example to see why the puzzle resists everything else.",
		}},
	}}
}
