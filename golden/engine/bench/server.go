package bench

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// port is a TCP port on loopback.
type port int

func (p port) String() string { return strconv.Itoa(int(p)) }

func (p port) address() string { return "127.0.0.1:" + p.String() }

func (p port) open() bool {
	conn, err := net.Dial("tcp", p.address())
	return err == nil && conn.Close() == nil
}

// freePorts finds different ports that nothing listens on.
func freePorts(t *testing.T, count int) []port {
	t.Helper()
	ports := make([]port, count)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer func() { require.NoError(t, listener.Close()) }() //nolint:gocritic // Each is held until all are chosen.
		ports[i] = port(listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

func java(dir, classPath string, args ...string) *exec.Cmd {
	flags := append(strings.Fields(quickJVM), "-Xmx1g", "-cp", classPath)
	return command(dir, cleanEnv(dir), "java", append(flags, args...)...)
}

// serve starts a server that ends with the test, and waits until it listens.
func serve(t *testing.T, cmd *exec.Cmd, on port) *Process {
	t.Helper()
	server := start(t, cmd)
	server.Until(t, "port "+on.String(), on.open)
	return server
}

// get gives a page of a server. Any status but 200 is an error.
func get(url string) ([]byte, error) {
	response, err := http.Get(url)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", url, response.Status, body)
	}
	return body, errors.Join(err, response.Body.Close())
}
