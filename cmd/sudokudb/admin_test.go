package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/handlers/auth"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestAdminCommands(t *testing.T) {
	url := storetest.URL(t)
	for _, step := range []struct {
		stdin, args string
		status      int
		output      string // a pattern
	}{
		{"", "token create nightly", exitDone, `^sudokudb_[a-z2-7]{26}\n$`},
		{"", "token create nightly", exitDone, `^sudokudb_`},
		{"", "token revoke nightly", exitWrongCall, `numbers \[1 2\]`},
		{"", "token revoke 1", exitDone, `revoked token 1`},
		{"", "token revoke 1", exitFailed, `no token`},
		{"", "token list", exitDone, `^2\tnightly\t.* at the command line\t\S+Z\tnever\n$`},
		{"", "token revoke nightly", exitDone, `revoked token 2`},
		{"", "account create ada", exitWrongCall, `no password`},
		{"short\n", "account create ada", exitWrongCall, `12 to 256`},
		{"plum kettle forty\n", "account create ada", exitDone, `made the account ada`},
		{"plum kettle forty", "account create Ada", exitWrongCall, `already`},
		{"plum kettle forty", "account create bo", exitDone, `made`},
		{"\ufeff pear kettle fifty \r\nmore", "account password ADA", exitDone, `changed the password of ada`},
		{"", "account remove bo", exitDone, `removed`},
		{"", "account remove bo", exitFailed, `no account named "bo"`},
		{"", "account list", exitDone, `^ada\t\S+Z\tnever\n$`},
		{"", "log -n 2", exitDone, `^\S+Z\t.* at the command line\tdone\tremoved the account bo\t\n.*password of ada\t\n$`},
		{"", "log -n 0", exitWrongCall, `-n must be`},
	} {
		got := call(t, step.stdin, append(strings.Fields("admin "+step.args), "--database-url", url)...)
		if got.status != step.status || !regexp.MustCompile(step.output).MatchString(got.stdout+got.stderr) {
			t.Errorf("admin %s: %+v", step.args, got)
		}
	}
	if _, err := auth.New(storetest.Open(t, url)).CheckPassword(t.Context(), "ada", " pear kettle fifty ", ""); err != nil {
		t.Errorf("the new password: %v", err)
	}
}
