package bench

import (
	"os"
	"path/filepath"
	"testing"
)

// AirflowTool is the path of a program in Airflow's environment, which also has the AWS command and the platforms' models.
func AirflowTool(t *testing.T, name string) string {
	t.Helper()
	return cached(t, "airflow/bin/"+name)[0]
}

// Mypy is the path of the type checker.
func Mypy(t *testing.T) string {
	t.Helper()
	return cached(t, "venv/bin/mypy")[0]
}

// Offline starts a program with no credentials, no telemetry and no metadata look-ups. Airflow keeps its files in home.
func Offline(t *testing.T, home string, env Env, program string, args ...string) *Process {
	t.Helper()
	offline := cleanEnv(home).With(Env{
		"PATH":                         filepath.Dir(AirflowTool(t, "python")) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"AIRFLOW_HOME":                 home,
		"AIRFLOW__CORE__LOAD_EXAMPLES": "false",
		// The first import of a provider also compiles it.
		"AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "0",
		"SCARF_ANALYTICS":                      "false",
		"DO_NOT_TRACK":                         "1",
	})
	return start(t, command(home, offline.With(env), program, args...))
}

// Worker is the environment of a machine on which a scheduler can run the pipeline's scripts.
func (p *Pipeline) Worker(t *testing.T) Env {
	t.Helper()
	env := p.scriptEnv(t)
	delete(env, "PYTHONDONTWRITEBYTECODE") // Airflow shares this environment, and is slow to compile
	return env
}
