package templates

// PrintPage is the form that orders a booklet.
type PrintPage struct {
	Header
	Filter     []FormValue // the browse filter, carried along
	BrowseURL  string
	Level      string // offered as a choice, since it is the filter that most people want
	Levels     []string
	MaxPuzzles int
	MaxTitle   int
}

// FormValue is a form's field.
type FormValue struct{ Name, Value string }

func (*PrintPage) file() string { return "public/print" }
