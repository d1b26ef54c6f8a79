package store

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"

	"gocloud.dev/blob"
)

// address is a location, taken apart.
type address struct {
	// shown is the location as it was given, less a slash at its end.
	shown string
	// connect is nil for local disk.
	connect func(context.Context, address) (*blob.Bucket, error)
	// host is Azure's: ACCOUNT.SERVICE.DOMAIN.
	bucket, host, folder string
}

// AddressError is a location that names no store which can be read. It does not repeat the location, which may hold a secret.
type AddressError struct{ Problem string }

func (e *AddressError) Error() string { return e.Problem }

func refuse(format string, args ...any) error { return &AddressError{fmt.Sprintf(format, args...)} }

// IsURL reports whether text starts with a scheme. A Windows drive's letter is none.
func IsURL(text string) bool {
	matched, _ := regexp.MatchString(`^[A-Za-z][A-Za-z0-9+.-]+:/`, text) // the pattern is sound
	return matched
}

// parse reads a URL as Hadoop does, to which a percent sign is text.
func parse(location string) (address, error) {
	at := address{shown: location, folder: location}
	if trimmed := strings.TrimRight(location, "/"); trimmed != "" && !strings.HasSuffix(trimmed, ":") {
		at.shown = trimmed
	}
	if location == "" {
		return at, refuse("the table's path is empty")
	}
	if !IsURL(location) {
		return at, nil
	}
	scheme, rest, _ := strings.Cut(location, ":")
	authority := ""
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		authority, rest, _ = strings.Cut(after, "/")
	}
	at.bucket, at.folder = authority, strings.TrimPrefix(path.Clean("/"+rest), "/")

	form := scheme + "://BUCKET/FOLDER"
	switch strings.ToLower(scheme) {
	case "file":
		if authority != "" && authority != "localhost" {
			return at, refuse("a file URL has three slashes: write file:///FOLDER, or a plain path")
		}
		at.folder = "/" + at.folder
		return at, nil
	case "s3", "s3a", "s3n":
		at.connect = connectS3
	case "gs":
		at.connect = connectGCS
	case "abfs", "abfss", "wasb", "wasbs":
		at.connect, form = connectAzure, scheme+"://CONTAINER@ACCOUNT.dfs.core.windows.net/FOLDER"
		if at.bucket, at.host, _ = strings.Cut(authority, "@"); strings.Count(at.host, ".") < 2 {
			return at, refuse("the table's URL must name its container and its account: write %s", form)
		}
	default:
		return at, refuse("hudigen cannot read %s: it reads local paths, and URLs of s3, s3a, gs, abfs, abfss, wasb and wasbs", scheme)
	}
	if strings.ContainsAny(at.bucket+at.host, ":@") || strings.Contains(location, "?") {
		return at, refuse("the table's URL holds credentials, a port or a query: write %s, and give the rest in the cloud's usual environment variables", form)
	}
	if at.bucket == "" {
		return at, refuse("the table's URL names no bucket: write %s", form)
	}
	return at, nil
}
