package handlers

import (
	"context"
	"log/slog"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sudokudb/sudokudb/engine/grade"
)

func (s *server) routeMetrics(r routes) {
	s.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	s.gauge("sudokudb_build_info", "The program's version.", []string{"version"}, func(_ context.Context, set setGauge) error {
		set(1, s.config.Version)
		return nil
	})
	s.gauge("sudokudb_puzzles", "Puzzles in the catalogue.", []string{"level"}, func(ctx context.Context, set setGauge) error {
		stats, err := s.engine.Stats(ctx)
		if err != nil {
			return err
		}
		for _, level := range grade.AllLevels() {
			set(float64(stats.Levels[level]), level.String())
		}
		set(float64(stats.Ungraded), "ungraded")
		return nil
	})
	s.gauge("sudokudb_jobs", "Jobs in the queue. Completed ones stay for ten minutes, and failed (discarded) ones for a day.",
		[]string{"kind", "state"}, func(ctx context.Context, set setGauge) error {
			counts, err := s.store.JobCounts(ctx)
			for _, count := range counts {
				set(float64(count.Jobs), count.Kind, count.State)
			}
			return err
		})
	s.gauge("sudokudb_table_bytes", "Room that a table takes, with its indexes.", []string{"table"}, func(ctx context.Context, set setGauge) error {
		sizes, err := s.store.TableSizes(ctx)
		for _, size := range sizes {
			set(float64(size.Bytes), size.Table)
		}
		return err
	})
	r.catalogue.costly().GET("/metrics", echo.WrapHandler(promhttp.HandlerFor(s.metrics, promhttp.HandlerOpts{
		DisableCompression: true, // the server does that
	})))
}

// setGauge reports one value, with its labels' values.
type setGauge func(value float64, labels ...string)

// gauge adds a metric that is read at each scrape. Reading it from the database means that every
// server reports the same, for the workers too. If it cannot be read, it is left out.
func (s *server) gauge(name, help string, labels []string, read func(context.Context, setGauge) error) {
	s.metrics.MustRegister(&scrapedGauge{prometheus.NewDesc(name, help, labels, nil), read, s.logger.With("metric", name)})
}

type scrapedGauge struct {
	description *prometheus.Desc
	read        func(context.Context, setGauge) error
	logger      *slog.Logger
}

func (g *scrapedGauge) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- g.description }

func (g *scrapedGauge) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Second)
	defer cancel()
	err := g.read(ctx, func(value float64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(g.description, prometheus.GaugeValue, value, labels...)
	})
	if err != nil {
		g.logger.WarnContext(ctx, "could not read a metric", "error", err)
	}
}
