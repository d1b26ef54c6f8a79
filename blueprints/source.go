package blueprints

import (
	"io/fs"
	"sync"
)

// sources holds each file that has been read, since the plan of each of a database's tables would keep a copy.
var sources sync.Map

// Source gives a file of job code, which holds no template actions. It panics if there is none at that path.
func Source(path string) string {
	if text, ok := sources.Load(path); ok {
		return text.(string)
	}
	data, err := templates.ReadFile(path)
	if err != nil {
		panic(err)
	}
	text, _ := sources.LoadOrStore(path, string(data))
	return text.(string)
}

// Python gives the modules of which Python jobs are made.
func Python() fs.FS {
	modules, _ := fs.Sub(templates, "shared/python") // the path is valid
	return modules
}
