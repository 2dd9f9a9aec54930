package main

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
)

func newSeriesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "series",
		Short:   "List, make, change and delete series",
		Example: "  sudokudb daily series list",
	}
	cmd.AddCommand(newSeriesListCommand(), newSeriesCreateCommand(), newSeriesSetCommand(), withDailies(&cobra.Command{
		Use:     "delete SLUG",
		Short:   "Delete a series that has published nothing",
		Example: "  sudokudb daily series delete trial",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, call dailyCall) error {
		return call.done(ctx, call.DeleteSeries(ctx, call.args[0]), "deleted the series %s", call.args[0])
	}))
	return cmd
}

func newSeriesListCommand() *cobra.Command {
	var asJSON bool
	cmd := withDailies(&cobra.Command{
		Use:     "list",
		Short:   "List the series",
		Long:    "List the series, with tabs between: slug, name, time zone, release time, and the rules from Monday to Sunday.",
		Example: "  sudokudb daily series list --json",
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, call dailyCall) error {
		all, err := call.AllSeries(ctx)
		for i := 0; err == nil && i < len(all); i++ {
			if asJSON {
				err = json.NewEncoder(call.cmd.OutOrStdout()).Encode(all[i])
			} else {
				err = printSeries(call, all[i])
			}
		}
		return err
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON Lines")
	return cmd
}

func printSeries(call dailyCall, s *engine.Series) error {
	columns := []string{s.Slug, s.Name, s.TimeZone, s.ReleaseTime}
	for _, day := range engine.Weekdays {
		columns = append(columns, s.Rules[day].String())
	}
	return printColumns(call.cmd, columns...)
}

func newSeriesCreateCommand() *cobra.Command {
	var flags seriesFlags
	cmd := withDailies(&cobra.Command{
		Use:   "create SLUG",
		Short: "Make a series",
		Long: `Make a series. Without a rule it runs from easy on Monday to diabolical on Sunday. With one, that
holds on the weekdays of --on, or on all, and the other weekdays have no puzzle.`,
		Example: "  sudokudb daily series create weekend --name 'Weekend Sudoku' --time-zone Europe/London --on sat,sun --level expert",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, call dailyCall) error {
		settings := engine.DefaultSeriesSettings()
		settings.Slug, settings.Name = call.args[0], call.args[0]
		if flags.setsRules() {
			settings.Rules = engine.Week{}
		}
		if err := flags.apply(call.cmd, &settings); err != nil {
			return err
		}
		series, err := call.CreateSeries(ctx, settings)
		if err := call.done(ctx, err, "made the series %s", settings.Slug); err != nil {
			return err
		}
		return printSeries(call, series)
	})
	flags.add(cmd)
	return cmd
}

func newSeriesSetCommand() *cobra.Command {
	var flags seriesFlags
	var replan bool
	cmd := withDailies(&cobra.Command{
		Use:   "set SLUG",
		Short: "Change a series",
		Long: `Change the settings that the flags name. A rule replaces the whole rule of the weekdays of --on, or
of all. What is planned stays, unless --replan is given.`,
		Example: "  sudokudb daily series set daily --release-time 06:00\n" +
			"  sudokudb daily series set daily --on mon --level medium --symmetry rotate180 --replan\n" +
			"  sudokudb daily series set daily --on sun --off",
		Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, call dailyCall) error {
		series, err := call.UpdateSeries(ctx, call.args[0], replan, func(s *engine.SeriesSettings) error { return flags.apply(call.cmd, s) })
		if err := call.done(ctx, err, "changed the settings of the series %s", call.args[0]); err != nil {
			return err
		}
		return printSeries(call, series)
	})
	flags.add(cmd)
	cmd.Flags().BoolVar(&replan, "replan", false, "plan again the coming dates of each weekday whose rule changes")
	return cmd
}

// seriesFlags are a series' settings, and one rule.
type seriesFlags struct {
	given engine.SeriesSettings
	on    []string
	off   bool
	rule  map[string]*filterFlag
}

func (f *seriesFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.given.Name, "name", "", "the name that readers see")
	flags.StringVar(&f.given.TimeZone, "time-zone", "", "an IANA time zone; at first UTC")
	flags.StringVar(&f.given.ReleaseTime, "release-time", "", "the time of day, such as 06:00; at first midnight")
	flags.IntVar(&f.given.DaysAhead, "days-ahead", 0, "how far ahead the planning job works; at first 30")
	flags.StringSliceVar(&f.on, "on", nil, "the weekdays of the rule, such as mon,tue")
	flags.BoolVar(&f.off, "off", false, "no puzzle on those weekdays")
	f.rule = map[string]*filterFlag{}
	for _, parameter := range engine.FilterParameters() {
		if !slices.Contains([]string{"minimal", "technique", "hardest"}, parameter.Name) {
			f.rule[parameter.Name] = new(filterFlag)
			flags.Var(f.rule[parameter.Name], flagName(parameter.Name), "rule: "+parameter.Help)
		}
	}
}

func (f *seriesFlags) ruleValues() url.Values {
	values := url.Values{}
	for name, given := range f.rule {
		if len(*given) > 0 {
			values[name] = *given
		}
	}
	return values
}

func (f *seriesFlags) setsRules() bool { return f.off || len(f.on) > 0 || len(f.ruleValues()) > 0 }

func (f *seriesFlags) apply(cmd *cobra.Command, s *engine.SeriesSettings) error {
	changed := cmd.Flags().Changed
	if changed("name") {
		s.Name = f.given.Name
	}
	if changed("time-zone") {
		s.TimeZone = f.given.TimeZone
	}
	if changed("release-time") {
		s.ReleaseTime = f.given.ReleaseTime
	}
	if changed("days-ahead") {
		s.DaysAhead = f.given.DaysAhead
	}
	if !f.setsRules() {
		return nil
	}
	rule, err := engine.ParseRule(f.ruleValues())
	if err != nil {
		return err
	}
	if f.off {
		if rule = nil; len(f.ruleValues()) > 0 {
			return usagef("--off takes no rule")
		}
	}
	days := engine.Weekdays[:]
	if len(f.on) > 0 {
		days = make([]time.Weekday, len(f.on))
	}
	for i, name := range f.on {
		if days[i], err = engine.ParseWeekday(name); err != nil {
			return usagef("--on: %v", err)
		}
	}
	for _, day := range days {
		s.Rules[day] = rule
	}
	return nil
}
