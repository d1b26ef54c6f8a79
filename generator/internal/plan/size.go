package plan

import (
	"fmt"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/sizing"
)

// sizeSettings gives a job's size as Spark's settings, each of which the environment can replace. bin/lib/spark.sh has the same names.
func sizeSettings(s sizing.Size) (machines []Setting, shuffle Setting) {
	setting := func(name, variable, format string, value int) Setting {
		return Setting{name, env.Variable{Name: variable, Optional: true, Default: fmt.Sprintf(format, value)}.Value()}
	}
	return []Setting{
		setting("spark.executor.instances", "EXECUTORS", "%d", s.Executors),
		setting("spark.executor.cores", "EXECUTOR_CORES", "%d", s.ExecutorCores),
		setting("spark.executor.memory", "EXECUTOR_MEMORY", "%dg", s.ExecutorMemoryGB),
		setting("spark.driver.memory", "DRIVER_MEMORY", "%dg", s.DriverMemoryGB),
	}, setting("spark.sql.shuffle.partitions", "SHUFFLE_PARTITIONS", "%d", s.ShufflePartitions)
}

// Workers counts the machines of a platform that gives the driver one of its own.
func (r Request) Workers() int { return r.Size.Executors + 1 }
