package bench

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Gateway stands in for Prometheus's push gateway.
type Gateway struct {
	// Env points a pipeline at it.
	Env Env

	mutex  sync.Mutex
	pushed strings.Builder
}

// StartGateway starts a gateway that ends with the test.
func StartGateway(t *testing.T) *Gateway {
	t.Helper()
	g := &Gateway{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		job, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/metrics/job/"), "/")
		g.mutex.Lock()
		defer g.mutex.Unlock()
		g.pushed.WriteString(unlabelled.ReplaceAllString(string(body), `$1{job="`+job+`"} `))
		w.WriteHeader(http.StatusAccepted)
	}))
	t.Cleanup(server.Close)
	host, port, err := net.SplitHostPort(server.Listener.Addr().String())
	require.NoError(t, err)
	g.Env = Env{"PUSHGATEWAY_HOST": host, "PUSHGATEWAY_PORT": port}
	return g
}

// Pushed gives every sample so far, labelled with its job as a real gateway would.
func (g *Gateway) Pushed() string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.pushed.String()
}

// Scrape gives what an exporter on loopback serves, or nothing while it is not up.
func Scrape(port string) string {
	body, _ := get("http://127.0.0.1:" + port + "/metrics") // a part is as good as nothing
	return string(body)
}

var (
	unlabelled = regexp.MustCompile(`(?m)^(\w+) `)
	expression = regexp.MustCompile(`(?m)^ +expr: .*`)
	// selector matches a name that no bracket makes a function's.
	selector = regexp.MustCompile(`\b([A-Za-z]\w*_\w+)(?:\{(.*?)\})?[\[ ]`)
)

// Unexported lists the series in the pipeline's alerts that have no sample in an exporter's text.
func (p *Pipeline) Unexported(t *testing.T, exported string) []string {
	t.Helper()
	var missing []string
	for _, expr := range expression.FindAllString(readFile(t, p.Path("monitoring/alerts.yml")), -1) {
		selected := selector.FindAllStringSubmatch(expr, -1)
		assert.NotEmpty(t, selected, expr)
		for _, s := range selected {
			if !regexp.MustCompile(`(?m)^` + s[1] + `\b.*` + regexp.QuoteMeta(s[2])).MatchString(exported) {
				missing = append(missing, s[0])
			}
		}
	}
	return missing
}
