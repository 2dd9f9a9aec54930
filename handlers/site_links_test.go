package handlers

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryLinkOfAPuzzlesPageLeadsSomewhere(t *testing.T) {
	site := newTestSite(t)
	site.shelve(`<b>"Ours" & co</b>`, chainPuzzle)
	for _, path := range []string{"/", "/puzzles", pagePath(chainPuzzle)} {
		page := site.pageText(path, http.StatusOK)
		if strings.Contains(page, `<b>"Ours"`) {
			t.Errorf("%s does not escape the source's name", path)
		}
		links := captured(`(?:href|content)="(?:`+regexp.QuoteMeta(site.URL)+`)?(/[^"#]*)`, page)
		slices.Sort(links)
		for _, link := range slices.Compact(links) {
			if status := site.do(http.MethodHead, link, "").status; status >= http.StatusBadRequest && !strings.HasPrefix(link, "/admin") {
				t.Errorf("%s links to %s, which answers %d", path, link, status)
			}
		}
	}
}
