package newcmd

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/disk"
	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/cmd/internal/tables"
	"example.com/hudigen/generator/adopt"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/config/scan"
	"example.com/hudigen/generator/live"
)

// scanFrom reads the files on this machine, and the hoodie.properties of each table that a URL names.
func scanFrom(ctx context.Context, paths []string) (config.Scan, error) {
	scanned, err := scan.Paths(ctx, disk.Files{}, slices.DeleteFunc(slices.Clone(paths), store.IsURL)...)
	for _, path := range paths {
		if err == nil && store.IsURL(path) {
			var job config.Job
			job, err = storedAt(ctx, path)
			scanned.Jobs = append(scanned.Jobs, job)
		}
	}
	return scanned, err
}

func storedAt(ctx context.Context, location string) (_ config.Job, err error) {
	s, err := store.Open(ctx, location)
	if address, ok := errors.AsType[*store.AddressError](err); ok {
		return config.Job{}, command.Misuse(address.Error(), "")
	} else if err != nil {
		return config.Job{}, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	text, err := s.Read(ctx, ".hoodie/hoodie.properties")
	if errors.Is(err, fs.ErrNotExist) {
		return config.Job{}, command.Misuse("there is no Hudi table at "+s.URL(""), "name the folder that holds .hoodie")
	}
	return scan.Stored(s.URL(""), string(text)), err
}

// lookAtTable reads the table that is being adopted. Of one that it cannot read, such as one of version 5, hoodie.properties must do.
func (o *options) lookAtTable(ctx context.Context) adopt.Look {
	return func(location string) (_ *live.Table, err error) {
		s, err := store.Open(ctx, location)
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, s.Close()) }()
		progress := o.Err.Progress()
		defer progress.End()
		table, err := tables.Read(ctx, s, "", progress.Step)
		if _, unreadable := errors.AsType[*tables.UnreadableError](err); unreadable || errors.Is(err, tables.ErrNoTable) {
			return nil, nil
		}
		return table, err
	}
}
