package auth

import (
	"errors"
	"strings"
	"testing"
)

func TestPasswordHashes(t *testing.T) {
	hash, err := hashPassword(t.Context(), "caf\u00e9 au lait, please")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("got %q, %v", hash, err)
	}
	if again, _ := hashPassword(t.Context(), "caf\u00e9 au lait, please"); again == hash {
		t.Error("two hashes share a salt")
	}
	// The example in the tests of argon2's reference implementation, at another cost than ours.
	const reference = "$argon2id$v=19$m=65536,t=2,p=1$c29tZXNhbHQ$CTFhFdXPJO1aFaMaO6Mm5c8y7cJHAph8ArZWb2GRPPc"
	for _, c := range []struct {
		password, hash string
		want           bool
	}{
		{"caf\u00e9 au lait, please", hash, true},
		{"cafe\u0301 au lait, please", hash, true},
		{"cafe au lait, please", hash, false},
		{"", hash, false},
		{"", decoyHash(), false},
		{"password", reference, true},
	} {
		if got, err := passwordMatches(t.Context(), c.password, c.hash); got != c.want || err != nil {
			t.Errorf("%q against %s: %v, %v", c.password, c.hash, got, err)
		}
	}
}

func TestDamagedHashesMatchNothing(t *testing.T) {
	for _, hash := range []string{"", "password", "$argon2i$v=19$m=8,t=1,p=1$AA$AA", "$argon2id$v=19$m=8,t=0,p=1$AA$AA",
		"$argon2id$v=19$m=8,t=1,p=0$AA$AA", "$argon2id$v=19$m=999999999,t=1,p=1$AA$AA", "$argon2id$v=19$m=8,t=1,p=1$!$AA"} {
		if got, err := passwordMatches(t.Context(), "password", hash); got || !errors.Is(err, errDamagedHash) {
			t.Errorf("%q: %v, %v", hash, got, err)
		}
	}
}
