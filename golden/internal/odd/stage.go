package odd

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const stagedDir = "staged/"

var exampleValue = regexp.MustCompile(`(?m)^# For example: (.*)\n([A-Z_0-9]+)=$`)

// Stage runs bin/submit.sh --stage in bash, and adds to Files what that writes, less what it merely copies.
func (p *Pipeline) Stage(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range p.Files {
		path := filepath.Join(dir, "pipeline", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	bash := exec.CommandContext(t.Context(), "bash", "pipeline/bin/submit.sh", "--stage", stagedDir)
	bash.Dir, bash.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
	for _, found := range exampleValue.FindAllStringSubmatch(p.Files["env.example"], -1) {
		bash.Env = append(bash.Env, found[2]+"="+found[1])
	}
	if p.onFlink() {
		bash.Args = append(bash.Args, "--fresh")
	} else {
		bash.Env = append(bash.Env, "PIPELINE_URI=s3://bucket/pipeline", "HUDI_JARS=local:///opt/hudi.jar", "JOB_JAR=pipeline/README.md")
	}
	out, err := bash.CombinedOutput()
	require.NoError(t, err, "%s: %s", p.Case, out)

	require.NoError(t, fs.WalkDir(os.DirFS(dir), filepath.Clean(stagedDir), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) == ".jar" {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if added := strings.TrimPrefix(string(data), p.Files[strings.TrimPrefix(name, stagedDir)]); added != "" {
			p.Files[name] = added
		}
		return err
	}))
}
