package auth

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/pgtest"
	"github.com/sudokudb/sudokudb/store/storetest"
)

const password = "plum kettle forty"

func TestMain(m *testing.M) { pgtest.Main(m) }

func withAccount(t *testing.T) (Service, store.Account) {
	t.Helper()
	s := New(storetest.New(t))
	account, err := s.CreateAccount(t.Context(), " Éditeur ", password)
	if err != nil {
		t.Fatal(err)
	}
	return s, account
}

func TestSetupLinksMakeOneAccount(t *testing.T) {
	s, ctx := New(storetest.New(t)), t.Context()
	if _, err := s.CreateFirstAccount(ctx, "", "editor", password); !errors.Is(err, ErrStranger) {
		t.Errorf("without a link: %v", err)
	}
	secrets := make([]string, 4)
	for i := range secrets {
		secrets[i], _ = s.NewSetupSecret(ctx)
	}
	if _, err := s.CreateFirstAccount(ctx, secrets[0], "editor", "short"); !errors.As(err, new(InputError)) || s.CheckSetupSecret(ctx, secrets[0]) != nil {
		t.Errorf("a slip should not spend the link: %v", err)
	}
	var racing sync.WaitGroup
	for i, secret := range secrets {
		racing.Go(func() {
			if _, err := s.CreateFirstAccount(ctx, secret, fmt.Sprint("editor", i), password); err != nil && !errors.Is(err, ErrStranger) {
				t.Error(err)
			}
		})
	}
	racing.Wait()
	accounts, _ := s.store.Accounts(ctx)
	if len(accounts) != 1 {
		t.Fatalf("%d accounts", len(accounts))
	}
	if secret, err := s.NewSetupSecret(ctx); secret != "" || err != nil {
		t.Errorf("a new link despite an account: %q, %v", secret, err)
	}
	_, _ = s.store.RemoveAccount(ctx, accounts[0].Key)
	for _, secret := range secrets {
		if s.CheckSetupSecret(ctx, secret) == nil {
			t.Error("an old link works again")
		}
	}
}

func TestUnfitAccountsAreRefused(t *testing.T) {
	s, _ := withAccount(t)
	for _, c := range [][3]string{
		{"éditeur", password, "already"},
		{"E\u0301DITEUR", password, "already"},
		{"", password, "name"},
		{"token 1", password, "name"},
		{"a\x00b", password, "name"},
		{"a\xffb", password, "name"},
		{strings.Repeat("a", LongestName+1), password, "name"},
		{"other", "eleven char", "12 to 256"},
		{"other", strings.Repeat("ab", 129), "12 to 256"},
		{"other", password + "\n", "one line"},
		{"other", "aaaaaaaaaaaaaa", "guess"},
		{"administrator", "Administrator", "guess"},
	} {
		if _, err := s.CreateAccount(t.Context(), c[0], c[1]); !errors.As(err, new(InputError)) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q, %q: %v", c[0], c[1], err)
		}
	}
}

func TestSignInsEnd(t *testing.T) {
	s, account := withAccount(t)
	ctx := t.Context()
	for _, c := range []struct {
		how string
		end func(secret string) error
	}{
		{"signing out", func(secret string) error { return s.SignOut(ctx, secret) }},
		{"a new password", func(string) error { _, err := s.SetPassword(ctx, account, password); return err }},
		{"removal", func(string) error { _, err := s.store.RemoveAccount(ctx, account.Key); return err }},
	} {
		checked, err := s.CheckPassword(ctx, "ÉDITEUR", password, "192.0.2.1")
		if err != nil {
			t.Fatal(err)
		}
		secret, _ := s.SignIn(ctx, checked)
		if who, err := s.SignedIn(ctx, secret); who.Name != "Éditeur" {
			t.Fatalf("signed in as %q, %v", who.Name, err)
		}
		if err := c.end(secret); err != nil {
			t.Fatal(err)
		}
		if _, err := s.SignedIn(ctx, secret); !errors.Is(err, ErrStranger) {
			t.Errorf("after %s: %v", c.how, err)
		}
		if _, err := s.SignIn(ctx, checked); c.how != "signing out" && !errors.Is(err, ErrStranger) {
			t.Errorf("a password checked before %s still signs in: %v", c.how, err)
		}
	}
}

func TestExpiredSecretsDoNotWork(t *testing.T) {
	s, ctx := New(storetest.New(t)), t.Context()
	if added, err := s.store.AddSetupLink(ctx, digest("link"), -setupLinkLife); !added || !errors.Is(s.CheckSetupSecret(ctx, "link"), ErrStranger) {
		t.Errorf("an expired link: %v", err)
	}
	account, _ := s.CreateAccount(ctx, "editor", password)
	if err := s.store.AddSignIn(ctx, account, digest("cookie"), -SignInLife); err != nil {
		t.Fatal(err)
	}
	if _, err := s.SignedIn(ctx, "cookie"); !errors.Is(err, ErrStranger) {
		t.Errorf("an expired sign-in: %v", err)
	}
}

func TestWrongPasswordsAreLimited(t *testing.T) {
	s, _ := withAccount(t)
	ctx := t.Context()
	var lookedAt atomic.Int32
	var racing sync.WaitGroup
	for range 16 {
		racing.Go(func() {
			_, err := New(s.store).CheckPassword(ctx, "éditeur", "wrong", "192.0.2.9")
			if errors.Is(err, ErrStranger) {
				lookedAt.Add(1)
			} else if limited, ok := errors.AsType[*TooManyAttemptsError](err); !ok || limited.Seconds() < 1 || limited.Seconds() > 60 {
				t.Errorf("got %v", err)
			}
		})
	}
	if racing.Wait(); lookedAt.Load() != 10 {
		t.Errorf("%d passwords from one address were looked at, want 10", lookedAt.Load())
	}
	if _, err := s.CheckPassword(ctx, "éditeur", password, "192.0.2.9"); !errors.As(err, new(*TooManyAttemptsError)) {
		t.Errorf("the right password got past the limit: %v", err)
	}
	for i := range 11 {
		if _, err := s.CheckPassword(ctx, "éditeur", password, "192.0.2.1"); err != nil {
			t.Fatalf("sign-in %d from elsewhere: %v", i, err)
		}
	}

	byName := limits("ÉDITEUR", "")[1]
	for range byName.Burst {
		_, _ = s.store.CountSignInAttempt(ctx, byName)
	}
	if _, err := s.CheckPassword(ctx, "éditeur", "wrong", "192.0.2.2"); !errors.As(err, new(*TooManyAttemptsError)) {
		t.Errorf("a new address got past the name's limit: %v", err)
	}
}

func TestTokens(t *testing.T) {
	s, ctx := New(storetest.New(t)), t.Context()
	by := store.Actor{Via: store.ViaAccount, Name: "editor"}
	token, secret, err := s.CreateToken(ctx, "nightly", by)
	_, successor, _ := s.CreateToken(ctx, "nightly", by)
	if actor, _ := s.Bearer(ctx, secret); err != nil || actor.String() != "token 1 (nightly)" {
		t.Fatalf("%v, %v", actor, err)
	}
	if tokens, _ := s.store.Tokens(ctx); len(tokens) != 2 || tokens[0].UsedAt == nil || tokens[1].UsedAt != nil {
		t.Errorf("use is not noted: %+v", tokens)
	}
	_, _ = s.store.RevokeToken(ctx, token.Key)
	for _, wrong := range []string{secret, "", tokenPrefix, successor + "x"} {
		if _, err := s.Bearer(ctx, wrong); !errors.Is(err, ErrStranger) {
			t.Errorf("%q: %v", wrong, err)
		}
	}
	if _, err := s.Bearer(ctx, successor); err != nil {
		t.Errorf("the successor: %v", err)
	}
	for _, name := range []string{" ", "a\tb", "a\x00", "\xff", strings.Repeat("a", LongestName+1)} {
		if _, _, err := s.CreateToken(ctx, name, by); !errors.As(err, new(InputError)) {
			t.Errorf("%q: %v", name, err)
		}
	}
}
