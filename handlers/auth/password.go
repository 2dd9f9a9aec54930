package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// cost is argon2id's. Each hash records its own, so a later release may raise it.
type cost struct {
	kibibytes, passes uint32
	lanes             uint8
}

// currentCost is OWASP's recommendation for a server with little memory.
var currentCost = cost{kibibytes: 19 << 10, passes: 2, lanes: 1}

const (
	costLayout = "m=%d,t=%d,p=%d"
	saltBytes  = 16
	keyBytes   = 32
)

// hashing bounds the memory and the cores that a crowd of sign-ins can take.
var hashing = make(chan struct{}, 2)

var errDamagedHash = errors.New("the stored password hash is damaged")

func (c cost) key(ctx context.Context, password string, salt []byte) ([]byte, error) {
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Keyboards differ in how they spell the same accented letter.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.kibibytes, c.lanes, keyBytes), nil
}

// encode writes the PHC string format, which other argon2 programs read too.
func (c cost) encode(salt, key []byte) string {
	return fmt.Sprintf("$argon2id$v=%d$"+costLayout+"$%s$%s", argon2.Version, c.kibibytes, c.passes, c.lanes,
		base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(key))
}

func hashPassword(ctx context.Context, password string) (string, error) {
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	key, err := currentCost.key(ctx, password, salt)
	if err != nil {
		return "", err
	}
	return currentCost.encode(salt, key), nil
}

// decoyHash is checked for a name that has no account, so that the answer takes as long.
func decoyHash() string { return currentCost.encode(make([]byte, saltBytes), make([]byte, keyBytes)) }

func passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return false, errDamagedHash
	}
	var c cost
	_, costErr := fmt.Sscanf(parts[3], costLayout, &c.kibibytes, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	if costErr != nil || saltErr != nil || c.passes == 0 || c.passes > 100 || c.lanes == 0 || c.kibibytes > 2<<20 {
		return false, errDamagedHash
	}
	key, err := c.key(ctx, password, salt)
	if err != nil {
		return false, err
	}
	return subtle.ConstantTimeCompare([]byte(c.encode(salt, key)), []byte(hash)) == 1, nil
}
