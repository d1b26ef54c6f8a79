package blueprints

// Source gives a file of job code, which holds no template actions. It panics if there is none at that path.
func Source(path string) string {
	text, err := templates.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(text)
}
