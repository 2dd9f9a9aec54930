package dump

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// libpqKeywords are the settings that Postgres's programs share with pgx, less the secret ones. They
// would reject pgx's others, such as pool_max_conns.
var libpqKeywords = strings.Fields(`host hostaddr port dbname user passfile service connect_timeout options
	target_session_attrs channel_binding require_auth sslmode sslnegotiation sslcert sslkey sslrootcert sslcrl sslsni
	krbsrvname min_protocol_version max_protocol_version`)

// keywordSetting matches one setting of a string such as "host=db password='a b'".
var keywordSetting = regexp.MustCompile(`(\w+)\s*=\s*(?:'(?:\\.|[^'\\])*'|(?:\\.|[^\s\\])*)`)

// forLibpq returns a connection string, of either syntax, without its password or pgx's own settings.
func forLibpq(connection string) (string, error) {
	var kept []string
	var needsKeyPassword bool
	keep := func(keyword, setting string) {
		needsKeyPassword = needsKeyPassword || keyword == "sslpassword"
		if slices.Contains(libpqKeywords, keyword) {
			kept = append(kept, setting)
		}
	}

	var result string
	if scheme, rest, _ := strings.Cut(connection, "://"); scheme == "postgres" || scheme == "postgresql" {
		result = scheme + "://"
		if at := strings.IndexAny(rest, "@/"); at >= 0 && rest[at] == '@' { // the rule of pgx and libpq alike
			user, _, _ := strings.Cut(rest[:at], ":")
			result, rest = result+user+"@", rest[at+1:]
		}
		address, query, _ := strings.Cut(rest, "?")
		for setting := range strings.SplitSeq(query, "&") {
			keyword, _, _ := strings.Cut(setting, "=")
			keyword, _ = url.PathUnescape(keyword)
			keep(keyword, setting)
		}
		result = strings.TrimSuffix(result+address+"?"+strings.Join(kept, "&"), "?")
	} else {
		for _, match := range keywordSetting.FindAllStringSubmatch(connection, -1) {
			keep(match[1], match[0])
		}
		result = strings.Join(kept, " ")
	}
	if needsKeyPassword {
		return "", errors.New("sslpassword would show on a command line: move it to a connection service file, and name that with service=")
	}
	return result, nil
}
