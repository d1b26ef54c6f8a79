package blueprints

import "io/fs"

// Source gives a file of job code, which holds no template actions. It panics if there is none at that path.
func Source(path string) string {
	text, err := templates.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Python gives the modules of which Python jobs are made.
func Python() fs.FS {
	modules, _ := fs.Sub(templates, "shared/python") // the path is valid
	return modules
}
