package database

import (
	"errors"
	"net/url"
	"regexp"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// Address is a database's URL. It prints without its password.
type Address struct {
	url    *url.URL
	server server
}

const urlForms = "write postgres://USER@HOST:PORT/DATABASE or mysql://USER@HOST:PORT/DATABASE"

// IsAddress tells what is meant for a database's address, in any driver's form, from a file's path.
func IsAddress(text string) bool {
	return regexp.MustCompile(`(?i)^\s*["']?([a-z][\w+.:-]+://|(jdbc|postgres|postgresql|mysql):)|\b(password|pwd)\s*=|@tcp\(`).MatchString(text)
}

// Parse reads a URL. Its errors repeat no part of the text, since in a faulty one any part may be the password.
func Parse(text string) (Address, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), "://")
	scheme = strings.ToLower(scheme)
	s, known := servers[scheme]
	if !known {
		return Address{}, refuse("the schema is read from a file on this machine, or from a postgres:// or mysql:// URL, and this is neither",
			urlForms+"; for any other database, name a file of its CREATE TABLE statements")
	}
	u, err := url.Parse(scheme + "://" + rest)
	if end := strings.IndexAny(rest, "/?#"); err != nil || strings.Contains(rest, "#") || end >= 0 && strings.Contains(rest[end:], "@") {
		return Address{}, refuse("the database's URL is malformed", urlForms+", with %40 for an @ in a name, and give the password "+s.password)
	}
	if _, err := url.ParseQuery(u.RawQuery); err != nil {
		return Address{}, refuse("the parameters of the database's URL are malformed", "write each as NAME=VALUE, with & between them")
	}
	return Address{u, s}, nil
}

func isSecret(parameter string) bool {
	return regexp.MustCompile(`(?i)pass(word|wd)|pwd|secret|token`).MatchString(parameter)
}

// Again gives the URL as it may be typed again: whole, but for its secrets.
func (a Address) Again() string {
	u, query := *a.url, a.url.Query()
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	for name := range query {
		if isSecret(name) {
			query.Del(name)
		}
	}
	u.RawQuery = query.Encode()
	return u.String()
}

// String names the database in messages.
func (a Address) String() string {
	name, _, _ := strings.Cut(a.Again(), "?")
	return name
}

// Caution says what is wrong with a password in the URL, if it has one.
func (a Address) Caution() string {
	if _, has := a.url.User.Password(); !has && !a.url.Query().Has("password") {
		return ""
	}
	return "The URL holds a password, which others on this machine can see while a command runs. It is not stored. Better give it " + a.server.password + "."
}

func refuse(message, fix string) error { return q.Problems{{Message: message, Fix: fix}} }

// failure is a fault of the surroundings, worded as one of the call is.
func (a Address) failure(message, fix string) error {
	return errors.New(q.Problem{File: a.String(), Message: message, Fix: fix}.String())
}
