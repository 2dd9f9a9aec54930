//go:build linux || darwin

package faulttest

import (
	"math"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/pgtest"
	"github.com/sudokudb/sudokudb/store/storetest"
)

// startService runs a service of the compose file as a plain process, with its command and settings but
// for the addresses.
func startService(t *testing.T, name, databaseURL string) *process {
	t.Helper()
	var compose struct {
		Services map[string]struct {
			Command     []string
			Environment map[string]string
		}
	}
	text, err := os.ReadFile("../../../docker-compose.yml")
	if err == nil {
		err = yaml.Unmarshal(text, &compose)
	}
	service := compose.Services[name]
	if err != nil || service.Environment["DATABASE_URL"] == "" {
		t.Fatalf("the service %s: %+v, %v", name, service, err)
	}
	c := &catalogue{t: t}
	variable := regexp.MustCompile(`\$\{\w+(?::-([^}]*)|:\?[^}]*)?\}`)
	for key, value := range service.Environment {
		c.env = append(c.env, key+"="+variable.ReplaceAllString(value, "$1"))
	}
	c.env = append(c.env, "DATABASE_URL="+databaseURL)
	for i, arg := range service.Command {
		service.Command[i] = strings.Replace(arg, "0.0.0.0:8080", "127.0.0.1:0", 1)
	}
	return c.start(service.Command...)
}

func TestServersStartTogetherAndShareTheirState(t *testing.T) {
	t.Parallel()
	database := pgtest.Empty(t)
	one, other, third := startService(t, "server", database), startService(t, "server", database), startService(t, "server", database)
	servers := []*site{siteOf(one), siteOf(other), siteOf(third)}

	secret := one.await(`/admin/setup\?token=(\w+)\n`)
	const password = "plum kettle forty"
	form := url.Values{"token": {secret}, "name": {"ada"}, "password": {password}, "password_again": {password}}
	made := servers[1].do(http.MethodPost, "/admin/setup", strings.NewReader(form.Encode()), "Content-Type", "application/x-www-form-urlencoded")
	cookie, _, _ := strings.Cut(made.header.Get("Set-Cookie"), ";")
	if got := servers[2].get("/admin", "Cookie", cookie); got.status != http.StatusOK {
		t.Errorf("signed in at one server, another answers %d", got.status)
	}
	if got := servers[1].get("/admin/setup?token=" + other.await(`token=(\w+)\n`)); got.status != http.StatusUnauthorized {
		t.Errorf("another server's set-up link answers %d", got.status)
	}
	for _, server := range servers {
		server.terminate()
		if status, log := server.wait(), server.stderr.String(); status != 0 || strings.Contains(log, secret) || strings.Contains(log, password) {
			t.Errorf("exit status %d, or a secret in the log", status)
		}
	}
	if later := siteOf(startService(t, "server", database)); later.get("/readyz").status != http.StatusOK || later.stdout.String() != "" {
		t.Errorf("a later start prints %q", later.stdout.String())
	}
}

func TestSeveralWorkersDoNothingTwice(t *testing.T) {
	t.Parallel()
	database := storetest.IdleURL(t)
	c := catalogueAt(t, database)
	file, puzzles := c.puzzles("2000", "13")
	token := c.token()
	watch := func(kind, table string) *storetest.Stall {
		return storetest.NewStall(t, database, kind, table, math.MaxInt32)
	}
	grades, plans := watch("UPDATE", "puzzles"), watch("INSERT", "publications")

	server := siteOf(startService(t, "server", database))
	workers := []*process{startService(t, "worker", database), startService(t, "worker", database), c.serve().process}
	server.awaitImport(token, server.upload(token, file), len(puzzles))
	eventually(t, "all is graded", func() bool { return server.stats() == stats{Total: len(puzzles)} })
	if graded := grades.Written(); graded != len(puzzles) {
		t.Errorf("%d grades were stored for %d puzzles", graded, len(puzzles))
	}

	addFillTargets(t, database, store.FillTarget{Name: "many givens", Filter: "min_givens=60&max_givens=62", Stock: 300})
	storetest.AddEasySeries(t, database)
	c.wantPlan(plans)
	eventually(t, "the target is met", func() bool { return server.stats().Total >= len(puzzles)+300 })
	for _, worker := range workers {
		worker.terminate()
		if status := worker.wait(); status != 0 || strings.Contains(worker.stderr.String(), "level=ERROR") {
			t.Errorf("a worker logged an error, or exited with status %d", status)
		}
	}
	if total := server.stats().Total; total != len(puzzles)+300 {
		t.Errorf("%d puzzles were made for a target of 300", total-len(puzzles))
	}
	c.run("verify")
}
