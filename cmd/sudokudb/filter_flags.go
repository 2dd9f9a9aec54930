package main

import (
	"errors"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
)

func flagName(parameter string) string { return strings.ReplaceAll(parameter, "_", "-") }

// addFilterFlags adds a flag for each of the browse filters.
func addFilterFlags(cmd *cobra.Command) {
	for _, parameter := range engine.FilterParameters() {
		cmd.Flags().Var(new(filterFlag), flagName(parameter.Name), parameter.Help)
	}
	cmd.Flags().Lookup("minimal").NoOptDefVal = "true"
}

// readFilterFlags returns the filter that a command's flags ask for.
func readFilterFlags(cmd *cobra.Command) (engine.Filter, error) {
	values := url.Values{}
	for _, parameter := range engine.FilterParameters() {
		if given, ok := cmd.Flags().Lookup(flagName(parameter.Name)).Value.(*filterFlag); ok {
			values[parameter.Name] = *given
		}
	}
	filter, err := engine.ParseFilter(values)
	if invalid, ok := errors.AsType[*engine.InvalidError](err); ok {
		return filter, usagef("--%s: %s", flagName(invalid.Field), invalid.Reason)
	}
	return filter, err
}

// filterFlag keeps each value as it was typed, for engine.ParseFilter to judge.
type filterFlag []string

func (f *filterFlag) Set(value string) error {
	*f = append(*f, value)
	return nil
}

func (f *filterFlag) String() string { return strings.Join(*f, ",") }
func (*filterFlag) Type() string     { return "value" }
