package migrations

import "github.com/pressly/goose/v3"

// Latest is the version that Up brings a database to.
func Latest() int64 {
	var latest int64
	for _, migration := range queueMigrations(nil) {
		latest = max(latest, migration.Version)
	}
	entries, _ := files.ReadDir(".") // embedded, so it cannot fail
	for _, entry := range entries {
		if version, err := goose.NumericComponent(entry.Name()); err == nil {
			latest = max(latest, version)
		}
	}
	return latest
}
