package templates

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// APIPage describes the API. All that it says comes from the OpenAPI description.
type APIPage struct {
	Header
	*APIReference
	// PuzzleID makes the examples about one puzzle work as they stand. It may be empty.
	PuzzleID string
}

func (*APIPage) file() string { return "public/api" }

// APIReference is an OpenAPI description, arranged for reading.
type APIReference struct {
	Intro   string
	Base    string
	Groups  []apiGroup
	Objects []apiObject
}

type apiGroup struct {
	Name       string
	Operations []apiOperation
}

type apiObject struct {
	Name string
	*apiSchema
}

type apiOperation struct {
	ID          string `json:"operationId"`
	Tags        []string
	Summary     string
	Description string
	Security    []map[string][]string
	Parameters  []apiParameter
	RequestBody *apiBody
	Responses   map[string]apiBody

	Method, Path string
}

type apiParameter struct {
	Ref                   string `json:"$ref"`
	Name, In, Description string
	Required              bool
	Schema                *apiSchema
	Example               json.RawMessage
}

// apiBody is a request's body or a response.
type apiBody struct {
	Ref         string `json:"$ref"`
	Description string
	Content     map[string]struct {
		Schema  *apiSchema
		Example json.RawMessage
	}
}

// ParseAPIReference reads the parts of OpenAPI 3.1 that the description uses.
func ParseAPIReference(description []byte) (*APIReference, error) {
	var document struct {
		Info    struct{ Description string }
		Servers []struct{ URL string }
		Paths   map[string]struct {
			Parameters                    []apiParameter
			Get, Post, Put, Patch, Delete *apiOperation
		}
		Components struct {
			Parameters map[string]apiParameter
			Responses  map[string]apiBody
			Schemas    map[string]*apiSchema
		}
	}
	if err := json.Unmarshal(description, &document); err != nil {
		return nil, fmt.Errorf("read the OpenAPI description: %w", err)
	}
	reference := &APIReference{Intro: document.Info.Description}
	for _, server := range document.Servers {
		reference.Base = server.URL
	}
	for _, route := range slices.Sorted(maps.Keys(document.Paths)) {
		item := document.Paths[route]
		for i, op := range []*apiOperation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if op == nil {
				continue
			}
			op.Method, op.Path = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}[i], route
			op.Parameters = slices.Concat(item.Parameters, op.Parameters)
			for i, parameter := range op.Parameters {
				if parameter.Ref != "" {
					op.Parameters[i] = document.Components.Parameters[path.Base(parameter.Ref)]
				}
			}
			for status, response := range op.Responses {
				if response.Ref != "" {
					op.Responses[status] = document.Components.Responses[path.Base(response.Ref)]
				}
			}
			reference.add(*op)
		}
	}
	// What anyone may call comes first.
	slices.SortStableFunc(reference.Groups, func(a, b apiGroup) int {
		return cmp.Or(len(a.Operations[0].Security)-len(b.Operations[0].Security), strings.Compare(a.Name, b.Name))
	})
	for _, name := range slices.Sorted(maps.Keys(document.Components.Schemas)) {
		reference.Objects = append(reference.Objects, apiObject{name, document.Components.Schemas[name]})
	}
	return reference, nil
}

func (r *APIReference) add(op apiOperation) {
	name := cmp.Or(append(op.Tags, "Other")...)
	i := slices.IndexFunc(r.Groups, func(g apiGroup) bool { return g.Name == name })
	if i < 0 {
		i, r.Groups = len(r.Groups), append(r.Groups, apiGroup{Name: name})
	}
	r.Groups[i].Operations = append(r.Groups[i].Operations, op)
}

// Example is a command that calls the operation with the description's example values.
func (p *APIPage) Example(op apiOperation) string {
	address, query := op.Path, url.Values{}
	for _, parameter := range op.Parameters {
		value := cmp.Or(plainJSON(parameter.Example), strings.ToUpper(parameter.Name))
		if parameter.Name == "id" && strings.HasPrefix(op.Path, "/puzzles/") {
			value = cmp.Or(p.PuzzleID, value)
		}
		if parameter.In == "path" {
			address = strings.Replace(address, "{"+parameter.Name+"}", value, 1)
		} else if parameter.In == "query" && (parameter.Required || parameter.Example != nil) {
			query.Set(parameter.Name, value)
		}
	}
	words := []string{"curl"}
	if op.Method != http.MethodGet {
		words = append(words, "-X", op.Method)
	}
	if len(op.Security) > 0 {
		words = append(words, `-H "Authorization: Bearer $TOKEN"`)
	}
	if op.RequestBody != nil {
		if body, ok := op.RequestBody.Content["application/json"]; ok {
			words = append(words, "--json", shellQuoted(cmp.Or(string(body.Example), "@FILE")))
		} else {
			words = append(words, "--data-binary @FILE")
		}
	}
	return strings.Join(append(words, shellQuoted(withQuery(p.Origin+p.Base+address, query))), " ")
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// plainJSON is a string's content, or any other value as it is written.
func plainJSON(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// Schema is the shape of the body, if it is JSON.
func (b apiBody) Schema() *apiSchema {
	return cmp.Or(b.Content["application/json"].Schema, b.Content["application/problem+json"].Schema)
}

// ParameterFields lists the parameters as an object's fields are listed.
func (op apiOperation) ParameterFields() []apiField {
	fields := make([]apiField, len(op.Parameters))
	for i, p := range op.Parameters {
		fields[i] = apiField{p.Name, p.Description, p.Required, cmp.Or(p.Schema, &apiSchema{})}
	}
	return fields
}
