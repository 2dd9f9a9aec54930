package anneal

// Trace keeps an evenly thinned record of a run. Give its Observe to Options.
type Trace struct {
	// Limit is how many moments to keep, besides the reheats and the last.
	Limit int

	kept         []Progress
	last         Progress
	lastKept     bool
	seen, halved int
	plain        int // kept moments that are not reheats
}

// Observe records a moment.
func (t *Trace) Observe(p Progress) {
	t.last, t.lastKept = p, p.Reheated || t.seen%(1<<t.halved) == 0
	if !p.Reheated {
		t.seen++
	}
	if !t.lastKept {
		return
	}
	if t.kept = append(t.kept, p); !p.Reheated {
		t.plain++
	}
	if t.plain > max(t.Limit, 1) {
		t.halve()
	}
}

func (t *Trace) halve() {
	kept, plain := t.kept[:0], 0
	for _, p := range t.kept {
		if t.lastKept = p.Reheated || plain%2 == 0; t.lastKept {
			kept = append(kept, p)
		}
		if !p.Reheated {
			plain++
		}
	}
	t.kept, t.plain = kept, (plain+1)/2
	t.halved++
}

// Moments returns what was kept, in order, ending with the last moment observed.
func (t *Trace) Moments() []Progress {
	if t.lastKept || t.seen == 0 {
		return t.kept
	}
	return append(t.kept[:len(t.kept):len(t.kept)], t.last)
}
