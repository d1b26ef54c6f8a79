package forge

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// longestMessage keeps a server's words to a few lines.
const longestMessage = 300

// refusal is an answer of the API that is not a success, from either client.
type refusal struct {
	status  int
	header  http.Header
	message string
}

func (r *refusal) Error() string {
	return strings.TrimSpace(strconv.Itoa(r.status) + " " + http.StatusText(r.status))
}

// limited tells a rate limit from the lack of a permission, which GitHub reports with the same status.
func (r *refusal) limited() bool {
	return r.status == http.StatusTooManyRequests || r.status == http.StatusForbidden &&
		(r.header.Get("X-RateLimit-Remaining") == "0" || r.header.Get("Retry-After") != "" || strings.Contains(r.message, "rate limit"))
}

func (r *refusal) wait() string {
	if seconds, err := strconv.Atoi(r.header.Get("Retry-After")); err == nil {
		return "wait " + (time.Duration(seconds) * time.Second).String()
	}
	if at, err := strconv.ParseInt(cmp.Or(r.header.Get("X-RateLimit-Reset"), r.header.Get("RateLimit-Reset")), 10, 64); err == nil {
		return "wait until " + time.Unix(at, 0).Format("15:04 MST")
	}
	return "wait a minute"
}

// explain words an error for the user. A server may echo a request, so the token is struck out of whatever it said.
func explain(err error, into *Project, token Token) error {
	host := into.web.Host
	hide := strings.NewReplacer(token.secret, "[token]").Replace
	r, answered := errors.AsType[*refusal](err)
	if !answered {
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
		fix := ""
		if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
			fix = ". Fix: name your authority's certificate with `git config http.sslCAInfo FILE`"
		}
		return fmt.Errorf("the API of %s gave no usable answer: %s%s", host, hide(err.Error()), fix)
	}
	said := r.Error()
	if message := strings.Join(strings.Fields(hide(r.message)), " "); message != "" && !strings.Contains(said, message) {
		said += fmt.Sprintf(": %.*s", longestMessage, strings.TrimSuffix(message, "."))
	}
	needs := map[Kind]string{
		GitHub: "write access to pull requests, or the scope repo",
		GitLab: "the scope api and the role Developer",
	}[into.Kind]
	switch {
	case r.limited():
		return fmt.Errorf("%s is limiting the rate of requests (%s). Fix: %s", host, said, r.wait())
	case r.status == http.StatusUnauthorized:
		return fmt.Errorf("%s does not accept %v (%s). Fix: it may have expired; %s", host, token, said, into.signIn())
	case r.status == http.StatusForbidden:
		return fmt.Errorf("%v may not open a %s in %s (%s). Fix: it needs %s", token, into.Kind.Noun(), into, said, needs)
	case r.status == http.StatusNotFound:
		return fmt.Errorf("%v cannot see %s (%s). Fix: check the remote's address, and that the token has %s", token, into, said, needs)
	case r.status >= http.StatusInternalServerError:
		return fmt.Errorf("%s failed (%s). Fix: try again later", host, said)
	}
	return fmt.Errorf("%s refused the %s (%s)", host, into.Kind.Noun(), said)
}
