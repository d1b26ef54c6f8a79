package main

import (
	"bytes"
	"cmp"
	"context"
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

type builder struct {
	version  string
	portable bool
}

// binary is the built command, with what it says of itself.
type binary struct {
	file
	version string
	date    time.Time // of its commit
}

// earliestDate stands in where there is no commit. A zip file can hold no earlier one.
var earliestDate = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

func (b builder) build(ctx context.Context, system, arch string) (binary, error) {
	dir, err := os.MkdirTemp("", "hudigen-dist-")
	if err != nil {
		return binary{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	built := binary{file: file{name: "hudigen", mode: 0o755}, date: earliestDate}
	if system == "windows" {
		built.name += ".exe"
	}
	path := filepath.Join(dir, built.name)
	// The tag leaves out the parts of GCS's client that only gRPC uses, which cost 13 MB and 5 ms at each start.
	cmd := exec.CommandContext(ctx, "go", "build", "-o", path, "-buildvcs=auto", "-tags", "disable_grpc_modules", "-ldflags", "-s -w -X main.version="+b.version)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch), os.Stderr
	if b.portable {
		cmd.Args, cmd.Env = append(cmd.Args, "-trimpath"), append(cmd.Env, "CGO_ENABLED=0")
	}
	cmd.Args = append(cmd.Args, "./cmd/hudigen")
	if err := cmd.Run(); err != nil {
		return binary{}, err
	}
	if built.data, err = os.ReadFile(path); err != nil {
		return binary{}, err
	}

	info, err := buildinfo.Read(bytes.NewReader(built.data))
	if err != nil {
		return binary{}, err
	}
	built.version = cmp.Or(b.version, strings.Trim(info.Main.Version, "()"))
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			built.date, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return built, err
}
