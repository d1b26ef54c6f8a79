package workspace

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAVariableIsWhatTheScriptsTake(t *testing.T) {
	const script = `source ../../../blueprints/shared/lib/common.sh; env_file=$1; read_env "$1"; require TABLE_PATH; printf %s "$TABLE_PATH"`
	for _, text := range []string{
		"TABLE_PATH=/a", "\ufeffTABLE_PATH=/a\r\n", "  export TABLE_PATH = /a b  \n", "TABLE_PATH=/a # was /b # or /c\n", "TABLE_PATH=/a#b\n",
		`TABLE_PATH="/a # b"`, `TABLE_PATH='/a # b' # it's there`, `TABLE_PATH="/a" # "b"`, "TABLE_PATH=/it's # mine", `TABLE_PATH="`,
		"TABLE_PATH=$(touch ran)/$HOME", "# TABLE_PATH=/b\n\nOTHER=1\nTABLE_PATH=\nTABLE_PATH=/a\nTABLE_PATH=/b\n", "TABLE_PATH=s3a://b/t=1/é\n",
		"", "TABLE_PATH= # none\n", "TABLE_PATH=/a\nsource other\n", "TABLE_PATH: /a\n", "T\x00A\x00",
	} {
		for _, name := range []string{"", "prod"} {
			for _, set := range []string{"", "/a", "/elsewhere"} {
				p := &Pipeline{Dir: t.TempDir()}
				file := p.Path(map[string]string{"": "env", "prod": "env.prod"}[name])
				require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
				t.Setenv("TABLE_PATH", set)

				want, refused := exec.CommandContext(t.Context(), "bash", "-c", script, "bash", file).Output()
				got, err := p.Variable("TABLE_PATH", name)
				assert.Equal(t, refused != nil, err != nil, "%q in %s under %q: %v", text, file, set, err)
				assert.Equal(t, string(want), got, "%q in %s under %q", text, file, set)
			}
		}
	}
}
