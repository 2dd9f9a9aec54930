package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
)

// A run is bounded in every way.
const (
	maxRequests = 100_000
	maxClients  = 1000
	maxDuration = 20 * time.Minute
)

type plan struct {
	addr, only        string
	requests, clients int
}

func newRunCommand() *cobra.Command {
	var p plan
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Time requests to a server whose catalogue `loadtest build` made",
		Long: `Time requests to a server whose catalogue "loadtest build" made. Each request is sent once to warm the
caches. Start the server with --rate-limit 0 --costly-rate-limit 0, unless the limits are what you test.`,
		Example: "  loadtest run\n  loadtest run --only pages --clients 500 -n 5000",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return p.run(cmd.Context(), cmd.OutOrStdout()) },
	}
	cmd.Flags().StringVar(&p.addr, "addr", "127.0.0.1:8080", "the server, which must be on loopback")
	cmd.Flags().StringVar(&p.only, "only", "", "run only the scenarios with this in their name")
	cmd.Flags().IntVarP(&p.requests, "requests", "n", 500, "requests in each scenario")
	cmd.Flags().IntVar(&p.clients, "clients", 1, "requests at once")
	return cmd
}

func (p plan) run(ctx context.Context, out io.Writer) error {
	if p.requests < 1 || p.requests > maxRequests || p.clients < 1 || p.clients > maxClients {
		return fmt.Errorf("-n is from 1 to %d, and --clients from 1 to %d", maxRequests, maxClients)
	}
	c, err := newClient(p.addr)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, maxDuration)
	defer cancel()
	all, err := scenarios(ctx, c)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "scenario\tanswered\tturned away\tmedian ms\t99% ms\tslowest ms\tslowest request")
	for _, s := range all {
		if !strings.Contains(s.name, p.only) {
			continue
		}
		if _, err := send(ctx, c, s.paths, min(len(s.paths), p.requests), 1); err != nil {
			return err
		}
		timings, err := send(ctx, c, s.paths, p.requests, p.clients)
		if err != nil {
			return err
		}
		answered := slices.DeleteFunc(timings, func(t timing) bool { return t.turnedAway })
		fmt.Fprintf(out, "%s\t%d\t%d\t%s\n", s.name, len(answered), p.requests-len(answered), summary(answered))
	}
	return nil
}

type timing struct {
	path       string
	took       time.Duration
	turnedAway bool
}

// send fails on any answer but a success, an empty random pick, or a refusal that says when to come back.
func send(ctx context.Context, c *client, paths []string, requests, clients int) ([]timing, error) {
	timings := make([]timing, requests)
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range clients {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < requests; i = int(next.Add(1)) - 1 {
				path := paths[i%len(paths)]
				r, err := c.get(ctx, path)
				if err != nil {
					return err
				}
				turnedAway := r.retryAfter && (r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable)
				noMatch := r.status == http.StatusNotFound && strings.Contains(path, "/random")
				if r.status != http.StatusOK && !turnedAway && !noMatch {
					return fmt.Errorf("%s: status %d: %.200s", path, r.status, r.body)
				}
				timings[i] = timing{path, r.took, turnedAway}
			}
			return nil
		})
	}
	return timings, group.Wait()
}

func summary(timings []timing) string {
	if len(timings) == 0 {
		return "-\t-\t-\t-"
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(a.took, b.took) })
	percentile := func(percent int) float64 { return timings[(len(timings)*percent+99)/100-1].took.Seconds() * 1000 }
	return fmt.Sprintf("%.1f\t%.1f\t%.1f\t%s", percentile(50), percentile(99), percentile(100), timings[len(timings)-1].path)
}
