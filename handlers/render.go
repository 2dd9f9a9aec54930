package handlers

import (
	"bytes"
	"net/http"
	"net/netip"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/templates"
)

func (s *server) render(c echo.Context, page templates.Page) error {
	return s.renderStatus(c, http.StatusOK, page)
}

func (s *server) renderStatus(c echo.Context, status int, page templates.Page) error {
	html, err := s.html(c, page)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, html)
}

// html completes a page's header and draws it.
func (s *server) html(c echo.Context, page templates.Page) ([]byte, error) {
	head := page.Head()
	head.Origin, head.Path = s.origin(c), c.Request().URL.Path
	head.Admin, head.Private = adminName(c), s.config.Private
	var html bytes.Buffer
	err := s.pages.Render(&html, page)
	return html.Bytes(), err
}

// origin is the site's scheme and host as the public knows them.
func (s *server) origin(c echo.Context) string {
	if s.config.BaseURL != "" {
		return s.config.BaseURL
	}
	request := c.Request()
	peer, _ := netip.ParseAddrPort(request.RemoteAddr)
	proxied := slices.ContainsFunc(s.config.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer.Addr().Unmap()) })
	if request.TLS != nil || proxied && request.Header.Get(echo.HeaderXForwardedProto) == "https" {
		return "https://" + request.Host
	}
	return "http://" + request.Host
}
