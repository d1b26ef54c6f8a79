package disk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/generator/schema"
	q "example.com/hudigen/questionnaire"
)

// pipeWait is how long a named pipe may lack a writer.
const pipeWait = 500 * time.Millisecond

// Schema reads a schema file or a data sample.
func Schema(path string) (*schema.File, error) {
	file, err := openWithoutHanging(path)
	if err != nil {
		return nil, schema.Unopened(path, err)
	}
	defer func() { _ = file.Close() }()
	return schema.Read(path, file)
}

func openWithoutHanging(path string) (*os.File, error) {
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return os.Open(path)
	}
	ctx, cancel := context.WithTimeout(context.Background(), pipeWait)
	defer cancel()
	file, err := background.Read(ctx, path, func() (*os.File, error) { return os.Open(path) })
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, q.Problems{{Message: "it is a pipe that nothing writes to", Fix: "start its writer first, or pipe the text into --schema -"}}
	}
	return file, err
}
