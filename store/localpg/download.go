package localpg

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// download returns the folder of a build with a pinned checksum, which is fetched only once.
func (s programSearch) download(ctx context.Context, cachedOnly bool) (string, error) {
	major := s.oldest
	if !s.nearest {
		major = max(major, min(s.newest, downloadedMajor))
	}
	versions := []embeddedpostgres.PostgresVersion{embeddedpostgres.V15, embeddedpostgres.V16, embeddedpostgres.V17, embeddedpostgres.V18}
	if major < oldestMajor || major >= oldestMajor+len(versions) {
		return "", fmt.Errorf("there is no download of version %d", major)
	}
	request := embeddedpostgres.BinaryRequest{Version: versions[major-oldestMajor], GOOS: runtime.GOOS, GOARCH: runtime.GOARCH}
	cache, err := s.options.downloadCache()
	if err != nil {
		return "", err
	}
	installation, err := embeddedpostgres.DownloadProvider{CacheDir: cache, Offline: true}.Acquire(ctx, request)
	if err != nil && !cachedOnly {
		if s.options.Mirror == "off" {
			return "", errors.New("SUDOKUDB_POSTGRES_MIRROR is off")
		}
		s.options.Logger.Info("downloading Postgres, since none that fits is installed", "version", request.Version, "to", cache)
		provider := s.options.provider
		if provider == nil {
			provider = embeddedpostgres.DownloadProvider{CacheDir: cache, BaseURL: s.options.Mirror, Client: downloadClient()}
		}
		installation, err = provider.Acquire(ctx, request)
	}
	if err != nil {
		return "", err
	}
	if installation.Release != nil {
		defer installation.Release() //nolint:errcheck // it only guards against pruning, which we never do
	}
	// It is unpacked in a private folder, but under root another account runs it.
	if err := os.Chmod(filepath.Dir(installation.Dir), 0o755); err != nil {
		return "", err
	}
	dir := filepath.Join(installation.Dir, "bin")
	_, err = s.version(ctx, dir)
	return dir, err
}

// downloadCache is shared by all of a user's data folders. Root's is outside its home, which is closed to Postgres.
func (o Options) downloadCache() (string, error) {
	base := o.cacheBase
	if base == "" && os.Geteuid() == 0 {
		base = "/var/cache"
	}
	if base == "" {
		var err error
		if base, err = os.UserCacheDir(); err != nil {
			return "", err
		}
	}
	dir := filepath.Join(base, "sudokudb", "postgres")
	return dir, os.MkdirAll(dir, 0o755)
}

// downloadClient is patient with a slow line, but not with a silent server.
func downloadClient() *http.Client {
	return &http.Client{
		Timeout: 8 * time.Minute,
		Transport: &http.Transport{
			Proxy:                 http.ProxyFromEnvironment,
			DialContext:           (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSHandshakeTimeout:   10 * time.Second,
			ResponseHeaderTimeout: 30 * time.Second,
		},
	}
}
