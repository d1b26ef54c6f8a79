package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Submission is what a script's --json prints.
type Submission struct {
	MainFile  string `json:"main_file"`
	Arguments []string
	Command   []string
}

// Submission asks bin/submit.sh what it would start with these flags.
func (p *Pipeline) Submission(t *testing.T, env Env, args ...string) Submission {
	t.Helper()
	output, err := command(t.TempDir(), p.scriptEnv(t).With(env), p.Path("bin/submit.sh"), append(args, "--json")...).Output()
	require.NoError(t, err)
	var described Submission
	require.NoError(t, json.Unmarshal(output, &described))
	return described
}

// Start runs the described command in an empty directory, with none of the pipeline's environment values.
func (d Submission) Start(t *testing.T) *Process {
	t.Helper()
	return start(t, command(t.TempDir(), sparkEnv(t, t.TempDir()), d.Command[0], d.Command[1:]...))
}

// Playbook finds the playbook's command that has this flag, and gives its arguments, with value for PATH or INSTANT.
func (p *Pipeline) Playbook(t *testing.T, flag, value string) []string {
	t.Helper()
	playbook := readFile(t, p.Path("docs/playbook.md"))
	found := regexp.MustCompile("`bin/submit.sh (" + flag + "[^`]*)`").FindStringSubmatch(playbook)
	require.NotNil(t, found, "the playbook has no %s", flag)
	args := strings.Fields(found[1])
	for i, word := range args {
		if word == "PATH" || word == "INSTANT" {
			args[i] = value
		}
	}
	return args
}

// StartCluster starts Spark's standalone master and one worker on loopback, and gives the master's URL.
// Drivers and executors keep their logs in the directory work.
func StartCluster(t *testing.T) (url, work string) {
	t.Helper()
	ports, home := freePorts(t, 4), t.TempDir()
	url, work = "spark://"+ports[0].address(), t.TempDir()
	env := sparkEnv(t, home).With(Env{
		"SPARK_DAEMON_JAVA_OPTS": quickJVM + " -Dspark.master.rest.enabled=false", "SPARK_DAEMON_MEMORY": "256m", "SPARK_SCALA_VERSION": "2.12",
	})
	sparkClass := filepath.Join(SparkHome(t), "bin", "spark-class")
	daemon := func(class string, on, page port, args ...string) *Process {
		args = append([]string{"org.apache.spark.deploy." + class, "--host", "127.0.0.1", "--port", on.String(), "--webui-port", page.String()}, args...)
		return serve(t, command(home, env, sparkClass, args...), on)
	}
	daemon("master.Master", ports[0], ports[1])
	worker := daemon("worker.Worker", ports[2], ports[3], "--cores", "3", "--memory", "4g", "--work-dir", work, url)
	worker.Until(t, "the worker to register", func() bool {
		state, err := get("http://" + ports[1].address() + "/json/")
		return err == nil && strings.Contains(string(state), `"id" : "worker-`)
	})
	t.Cleanup(func() {
		logs, _ := filepath.Glob(filepath.Join(work, "driver-*", "stderr"))
		for _, log := range logs {
			if text, err := os.ReadFile(log); err == nil && t.Failed() {
				t.Logf("Output of the driver:\n%s", tail(string(text)))
			}
		}
	})
	return url, work
}

// QuickCluster is the settings that give a cluster's driver and executors a quick, small JVM.
func QuickCluster() string {
	return ` --conf spark.executor.memory=1g --conf spark.cores.max=1 --conf spark.standalone.submit.waitAppCompletion=true` +
		` --conf "spark.driver.extraJavaOptions=` + quickJVM + `" --conf "spark.executor.defaultJavaOptions=` + quickJVM + `"`
}
