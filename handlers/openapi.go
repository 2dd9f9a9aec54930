package handlers

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
)

// The API's description is kept as a file for each area, and served as one document.
//
//go:embed openapi/*.json
var openAPIFiles embed.FS

type jsonObject map[string]json.RawMessage

type openAPIDocument struct {
	OpenAPI    string                `json:"openapi"`
	Info       json.RawMessage       `json:"info"`
	Servers    json.RawMessage       `json:"servers"`
	Paths      jsonObject            `json:"paths"`
	Components map[string]jsonObject `json:"components"`
}

func loadOpenAPI() ([]byte, error) {
	names, err := fs.Glob(openAPIFiles, "openapi/*.json")
	if err != nil {
		return nil, err
	}
	// Decoding into maps that have entries adds to them, so the parts' paths merge by themselves.
	var whole openAPIDocument
	components := map[string]jsonObject{}
	for _, name := range names {
		text, err := openAPIFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		whole.Components = nil
		if err := json.Unmarshal(text, &whole); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for kind, named := range whole.Components {
			if components[kind] == nil {
				components[kind] = jsonObject{}
			}
			for component, definition := range named {
				if components[kind][component] != nil {
					return nil, fmt.Errorf("%s defines %s again", name, component)
				}
				components[kind][component] = definition
			}
		}
	}
	whole.Components = components
	return json.Marshal(whole)
}
