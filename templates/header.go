package templates

import "strings"

// ContentSecurityPolicy is all that the pages need: no inline script or style, and nothing from
// another host. The server adds frame-ancestors.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"

// Header is what every page has. A handler sets the first group of fields, the server the second.
type Header struct {
	Title       string // without the site's name
	Description string // a sentence for search results and shared links
	Canonical   string // the page's lasting path, if it has one
	Image       string // the path of a picture for shared links
	Feed        string // the path of an Atom feed
	Notice      Notice // shown above the content

	Origin  string // the site's scheme and host, such as "https://example.com"
	Path    string // the request's path, which marks the current section
	Admin   string // the signed-in account's name
	Private bool   // the catalogue is not public, so nothing links to it
}

// Head returns the header itself.
func (h *Header) Head() *Header { return h }

// Notice is a short message about what just happened. Without text it shows nothing.
type Notice struct {
	Kind NoticeKind
	Text string
}

// NoticeKind sets a notice's tone. It is also its CSS class.
type NoticeKind string

// The kinds of notice.
const (
	Info    NoticeKind = "info"
	Success NoticeKind = "success"
	Warning NoticeKind = "warning"
	Failure NoticeKind = "failure"
)

// Link is a place to go.
type Link struct {
	Label   string
	URL     string
	Current bool // the visitor is there
}

// ShowsCatalogue reports whether the visitor may see more than the released dailies.
func (h *Header) ShowsCatalogue() bool { return !h.Private || h.Admin != "" }

// Sections is the public navigation.
func (h *Header) Sections() []Link {
	sections := []Link{{Label: "Daily", URL: "/daily"}}
	if h.ShowsCatalogue() {
		sections = append(sections,
			Link{Label: "Puzzles", URL: "/puzzles"},
			Link{Label: "Techniques", URL: "/techniques"},
			Link{Label: "Check", URL: "/check"},
			Link{Label: "Stats", URL: "/stats"},
			Link{Label: "Lab", URL: "/lab"},
		)
	}
	return h.markCurrent(sections)
}

// AdminSections is the navigation of the admin pages.
func (h *Header) AdminSections() []Link {
	return h.markCurrent([]Link{
		{Label: "Overview", URL: "/admin"},
		{Label: "Series", URL: "/admin/series"},
		{Label: "Imports", URL: "/admin/imports"},
		{Label: "Fill", URL: "/admin/fill"},
		{Label: "Accounts", URL: "/admin/accounts"},
		{Label: "Log", URL: "/admin/log"},
	})
}

// markCurrent marks the link that the page is at or below. Every admin page is below the overview,
// so that one must match exactly.
func (h *Header) markCurrent(links []Link) []Link {
	for i, link := range links {
		links[i].Current = h.Path == link.URL || link.URL != "/admin" && strings.HasPrefix(h.Path, link.URL+"/")
	}
	return links
}

// Pager leads to the pages before and after this one. An empty URL means that there is none.
type Pager struct {
	Previous string
	Next     string
}
