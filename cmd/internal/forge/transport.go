package forge

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"time"
)

const (
	// patience is for one request. Both forges give up on one sooner than this.
	patience     = 90 * time.Second
	maxRedirects = 5
)

// guard is the only holder of the token: the API clients never see it. It
// carries requests to one origin, so a redirect can take the token nowhere else.
type guard struct {
	origin *url.URL
	token  Token
	next   http.RoundTripper
}

func (g guard) RoundTrip(r *http.Request) (*http.Response, error) {
	if to := parseAddress(r.URL.String()); to == nil || to.Scheme != g.origin.Scheme || to.Host != g.origin.Host || !private(to) {
		if r.Body != nil {
			_ = r.Body.Close()
		}
		return nil, fmt.Errorf("it redirects to %s://%s, and the token is not for that address. Fix: if the repository has moved, run `git remote set-url REMOTE URL`",
			r.URL.Scheme, r.URL.Host)
	}
	r = r.Clone(r.Context())
	// GitLab takes personal, project and OAuth tokens alike in this header.
	r.Header.Set("Authorization", "Bearer "+g.token.secret)
	return g.next.RoundTrip(r)
}

// newHTTPClient makes a client for the API. It trusts the certificates in the file authority, if one is named, beside the system's.
func newHTTPClient(api string, token Token, authority string) (*http.Client, error) {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true}
	if authority != "" {
		certificates, err := os.ReadFile(authority)
		if err != nil {
			return nil, fmt.Errorf("reading the certificates to trust: %w", err)
		}
		pool, err := x509.SystemCertPool()
		if err != nil {
			pool = x509.NewCertPool()
		}
		if !pool.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no certificate in PEM form", authority)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: pool}
	}
	return &http.Client{Transport: guard{parseAddress(api), token, transport}, Timeout: patience, CheckRedirect: checkRedirect}, nil
}

func checkRedirect(r *http.Request, via []*http.Request) error {
	switch {
	case len(via) > maxRedirects:
		return errors.New("it redirects in a circle")
	case r.Method != via[0].Method: // the write would become a read, and seem to succeed
		return errors.New("it redirects the write elsewhere. Fix: if the repository has moved, run `git remote set-url REMOTE URL`")
	}
	return nil
}
