package bench

import (
	"os"
	"testing"
)

// scalaRunner compiles a job once, with the session's own compiler, and calls its main in that session.
const scalaRunner = `
import sys
from pathlib import Path

from pyspark.sql import SparkSession

spark = SparkSession.getActiveSession()
jvm = spark._jvm


def array(kind, items):
    made = spark.sparkContext._gateway.new_array(kind, len(items))
    for i, item in enumerate(items):
        made[i] = item
    return made


job = Path(__file__).parent
jar = job / "test.jar"
flags = ["-usejavacp", "-d", str(jar), *map(str, job.rglob("*.scala"))]
if not jar.exists() and not jvm.scala.tools.nsc.Main.process(array(jvm.String, flags)):
    sys.exit("it does not compile")
urls = array(jvm.java.net.URL, [jvm.java.net.URL(jar.as_uri())])
main = jvm.java.net.URLClassLoader(urls, jvm.Thread.currentThread().getContextClassLoader()).loadClass("job.Main")
jvm.java.beans.Statement(main, "main", array(jvm.Object, [array(jvm.String, sys.argv[1:])])).execute()
`

// RunJob runs one round of the pipeline's Python or Scala job inside a session, and returns what its Python printed.
func (p *Pipeline) RunJob(t *testing.T, spark *Probe) (string, error) {
	t.Helper()
	p.Ran(t, InSession)
	args := []string{"--once", "--JOB_NAME", "not ours"}
	if _, err := os.Stat(p.Path("job/main.py")); err == nil {
		return spark.Run(Job{File: p.Path("job/main.py"), Args: args, Env: p.Env})
	}
	// The session's JVM cannot be given an environment.
	args = append(args, "--PIPELINE_DIR="+p.Dir)
	for name, value := range p.Env {
		args = append(args, "--"+name, value)
	}
	return spark.Run(Job{File: writeFile(t, p.Path("job/run.py"), scalaRunner), Args: args, Conf: Options{"spark.sql.pyspark.jvmStacktrace.enabled": "true"}})
}
