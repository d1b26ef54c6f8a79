package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

//go:embed measure.py
var driver []byte

// measurement is what measure.py found for one table.
type measurement struct {
	LoadSeconds   float64 `json:"load_seconds"`
	RoundsSeconds float64 `json:"rounds_seconds"`
	Bytes         int64   `json:"bytes"`
	Files         int     `json:"files"`
	ReadSeconds   float64 `json:"read_seconds"`
	// Contents is a checksum of the table's rows.
	Contents string `json:"contents"`
}

// measure runs one configuration in a JVM of its own, so that neither warms it for the other.
func measure(cache, dir string, rows int, w workload, configuration string) (measurement, error) {
	var m measurement
	script := filepath.Join(dir, "measure.py")
	if err := os.WriteFile(script, driver, 0o600); err != nil {
		return m, err
	}
	python := filepath.Join(cache, "venv", "bin", "python")
	jar := filepath.Join(cache, "jars", "hudi-spark3.5-bundle_2.12-1.2.0.jar")
	command := exec.Command(python, script, w.kind, configuration, strconv.Itoa(rows), jar)
	command.Dir = dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost", "PYSPARK_PYTHON=" + python}
	if output, err := command.CombinedOutput(); err != nil {
		return m, fmt.Errorf("%w\n%s", err, output[max(0, len(output)-4000):])
	}
	data, err := os.ReadFile(filepath.Join(dir, configuration+".json"))
	if err != nil {
		return m, err
	}
	return m, json.Unmarshal(data, &m)
}
