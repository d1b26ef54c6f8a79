package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
)

// Error is a store that failed or refused. It keeps only the text of its cause, with no secret.
type Error struct{ URL, Cause string }

func (e *Error) Error() string { return "cannot read " + e.URL + ": " + e.Cause }

// failure passes on the errors that callers tell apart, and makes an Error of any other.
func failure(place string, err error) error {
	if address, ok := errors.AsType[*AddressError](err); ok {
		return address
	}
	switch {
	case err == nil:
		return nil
	case err == fs.ErrNotExist: //nolint:errorlint // Wrapped, it is about another file, such as one of credentials.
		return &fs.PathError{Op: "read", Path: place, Err: err}
	case errors.Is(err, context.Canceled):
		return context.Canceled
	}
	return &Error{place, withoutSecrets(cause(err))}
}

// cause says in one line what went wrong. A response's body is left out, since it may repeat the request's signature.
func cause(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Sprintf("the store did not answer in time (%s)", innermost(err))
	}
	response := answer(err)
	if response == nil || response.StatusCode < http.StatusMultipleChoices || strings.Contains(err.Error(), "get credentials") {
		return innermost(err)
	}
	said := fmt.Sprintf("the store answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	code := response.Header.Get("X-Ms-Error-Code")
	if coded, ok := errors.AsType[coded](err); ok {
		code = coded.ErrorCode()
	}
	if code != "" {
		said += " (" + code + ")"
	}
	switch region := response.Header.Get("X-Amz-Bucket-Region"); {
	case response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden:
		said += ": the credentials must be valid, and allow listing and reading"
	case region != "" && response.StatusCode < http.StatusInternalServerError:
		said += ": set AWS_REGION=" + region
	}
	return said
}

// coded is an error that S3 has named.
type coded interface {
	error
	ErrorCode() string
}

// innermost drops what gocloud puts in front of a driver's error.
func innermost(err error) string {
	text := strings.Join(strings.Fields(err.Error()), " ")
	return regexp.MustCompile(`^blob (\(key ".*?"\) )?\(code=\w+\): `).ReplaceAllString(text, "")
}

// withoutSecrets drops each URL's query, where Azure's tokens are, and its user, where a proxy's password is.
func withoutSecrets(text string) string {
	text = regexp.MustCompile(`\?[^\s"]*=[^\s"]*`).ReplaceAllString(text, "")
	return regexp.MustCompile(`://[^/\s"]*@`).ReplaceAllString(text, "://")
}
