// Package review_test drives `hudigen pr` against real bare repositories, behind
// stand-ins for GitHub and GitLab on the loopback interface.
package review_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var (
	update = flag.Bool("update", false, "rewrite the expected texts in testdata")
	binDir string
)

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "hudigen-review-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(binDir)
	os.Exit(code)
}

var build = sync.OnceValue(func() error {
	// Looking at the sources makes go test drop its cached result when they change.
	for _, source := range []string{"cmd", "generator", "blueprints", "questionnaire", "go.mod"} {
		err := filepath.WalkDir(filepath.Join("..", "..", source), func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binDir, "../../cmd/hudigen").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
})

// onBoth runs a test against each forge.
func onBoth(t *testing.T, test func(*testing.T, kind)) {
	t.Parallel()
	for _, k := range []kind{github, gitlab} {
		t.Run(string(k), func(t *testing.T) {
			t.Parallel()
			test(t, k)
		})
	}
}
