package templates

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
)

type apiSchema struct {
	Ref          string `json:"$ref"`
	Type         apiTypes
	Description  string
	Enum         []json.RawMessage
	Default      json.RawMessage
	Required     []string
	Properties   map[string]*apiSchema
	Items        *apiSchema
	OneOf, AllOf []*apiSchema
}

// apiTypes is written as one name or a list of them.
type apiTypes []string

func (t *apiTypes) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		*t = apiTypes{plainJSON(text)}
		return nil
	}
	return json.Unmarshal(text, (*[]string)(t))
}

type apiField struct {
	Name, Description string
	Required          bool
	Schema            *apiSchema
}

// Words puts the type in words, as pieces of which the named objects are links: "list of ", "Puzzle".
func (s *apiSchema) Words() []Link {
	if s.Ref != "" {
		return []Link{{Label: path.Base(s.Ref), URL: "#object-" + path.Base(s.Ref)}}
	}
	var words []Link
	add := func(between string, part ...Link) {
		if len(words) > 0 {
			words = append(words, Link{Label: between})
		}
		words = append(words, part...)
	}
	for _, part := range s.AllOf {
		add(" and ", part.Words()...)
	}
	for _, part := range s.OneOf {
		add(" or ", part.Words()...)
	}
	for _, name := range s.Type {
		if name == "array" && s.Items != nil {
			add(" or ", append([]Link{{Label: "list of "}}, s.Items.Words()...)...)
		} else {
			add(" or ", Link{Label: name})
		}
	}
	return words
}

// Values says which values are allowed, and the default.
func (s *apiSchema) Values() string {
	var sentences, values []string
	for _, value := range s.Enum {
		values = append(values, plainJSON(value))
	}
	if len(values) > 0 {
		sentences = append(sentences, "One of "+strings.Join(values, ", ")+".")
	}
	if s.Default != nil {
		sentences = append(sentences, "By default "+plainJSON(s.Default)+".")
	}
	return strings.Join(sentences, " ")
}

// Fields lists the properties, and those of the unnamed objects inside, as "outer.inner".
func (s *apiSchema) Fields() []apiField {
	var fields []apiField
	for _, part := range slices.Concat(s.AllOf, s.OneOf, []*apiSchema{s.Items}) {
		if part != nil {
			fields = append(fields, part.Fields()...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		property := cmp.Or(s.Properties[name], &apiSchema{})
		fields = append(fields, apiField{name, property.Description, slices.Contains(s.Required, name), property})
		for _, inner := range property.Fields() {
			inner.Name = name + "." + inner.Name
			fields = append(fields, inner)
		}
	}
	return fields
}
