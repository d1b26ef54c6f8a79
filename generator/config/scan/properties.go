package scan

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/magiconair/properties"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
)

// propertiesJobs reads a properties file that no script names, so its keys must tell who reads it.
func (r *reading) propertiesJobs(s source) []config.Job {
	base := filepath.Base(s.at.File)
	if !strings.Contains(strings.ToLower(s.text), hudi.Prefix) && !strings.Contains(s.text, "include") {
		return nil
	}
	job := config.Job{Role: config.Unknown, At: s.at}
	r.hudiProperties(&job, s, config.PropertiesFile, map[string]bool{s.at.File: true})
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(job.Settings, func(setting config.Setting) bool { return config.HasAnyPrefix(setting.Key, prefixes...) })
	}
	switch {
	case base == tableFile && (has("hoodie.table.") && !has(streamerPrefixes...) || filepath.Base(filepath.Dir(s.at.File)) == tableFolder),
		has(hudi.TableOwnChecksum, hudi.TableOwnArchive) && has(hudi.TableOwnLayout):
		return r.storedJobs(s)
	case strings.Contains(s.text, "{\n") && filepath.Ext(base) == ".conf": // HOCON, or a server's own syntax
		return nil
	case has(streamerPrefixes...):
		job.Role = config.Streamer
	case strings.HasPrefix(base, "spark-defaults") || has("spark.") && !has(hudi.Prefix):
		job = config.Job{Role: config.Unknown, At: s.at, Settings: javaProperties(s, config.EngineConf)}
	case has(hudi.ConfConnector, "spring.") || strings.HasPrefix(base, "application"): // a Java program's own file
		job = config.Job{Role: config.Unknown, At: s.at, Settings: javaProperties(s, config.Option)}
		job.Settings = slices.DeleteFunc(job.Settings, func(s config.Setting) bool { return !isHudiKey(s.Key) })
	}
	misread := func(s config.Setting) bool {
		return isHudiKey(strings.TrimPrefix(s.Key, bom)) || s.Key == "" && isHudiKey(s.Text)
	}
	if !slices.ContainsFunc(job.Settings, misread) && !slices.ContainsFunc(job.Dropped, func(v config.Value) bool { return isHudiKey(v.Text) }) {
		return nil
	}
	return []config.Job{job}
}

var streamerPrefixes = []string{hudi.NewStreamerPrefix, hudi.OldStreamerPrefix}

// hudiProperties adds lines of Hudi's dialect to a job, as Hudi reads them, and follows includes.
func (r *reading) hudiProperties(job *config.Job, s source, route config.Route, seen map[string]bool) {
	if s.marked { // Hudi takes the mark for a part of the first key
		s.text = bom + s.text
	}
	for _, line := range hudi.PropertyLines(s.text) {
		value := valueOf(line.Value, s.line(line.Number))
		switch {
		case len(job.Settings)+len(job.Gaps) >= maxItems:
			r.spend(maxSteps + 1)
			return
		case line.Dropped && !isOpen(line.Key):
			job.Dropped = append(job.Dropped, valueOf(line.Key, value.At))
		case line.Include:
			r.include(job, value, seen)
		default:
			set(job, line.Key, value, route)
		}
	}
}

func (r *reading) include(job *config.Job, path config.Value, seen map[string]bool) {
	switch s, ok := r.open(path); {
	case !ok:
		job.Gaps = append(job.Gaps, missingFile(path))
	case seen[s.at.File]:
		gap := missingFile(path)
		// Another machine's file of the same name is another file.
		gap.Repeated = !path.Open && !strings.Contains(path.Text, ":") &&
			(path.Text == s.at.File || r.tree.nameOf(filepath.Join(filepath.Dir(path.At.File), path.Text)) == s.at.File)
		job.Gaps = append(job.Gaps, gap)
	default:
		seen[s.at.File] = true
		r.hudiProperties(job, s, config.PropertiesFile, seen)
	}
}

// javaProperties reads Java's dialect. The library keeps no line numbers, so it gets one entry at a time.
func javaProperties(s source, route config.Route) (settings []config.Setting) {
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	lines := strings.Split(s.text, "\n")
	for i := 0; i < len(lines); i++ {
		first := i
		if line := strings.TrimSpace(lines[i]); line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		for i+1 < len(lines) && (len(lines[i])-len(strings.TrimRight(lines[i], `\`)))%2 == 1 {
			i++
		}
		entry, err := loader.LoadBytes([]byte(strings.Join(lines[first:i+1], "\n") + "\n"))
		if err != nil {
			continue
		}
		for key, text := range entry.Map() {
			if !isOpen(key) {
				settings = append(settings, config.Setting{Key: key, Value: valueOf(strings.TrimSpace(text), s.line(first+1)), Route: route})
			}
		}
	}
	return settings
}

// storedJobs reads a table's own hoodie.properties. The metadata table's is Hudi's business, and no job.
func (r *reading) storedJobs(s source) []config.Job {
	dir, location := filepath.Dir(r.tree.absolute(s.at.File)), ""
	if filepath.Base(dir) == tableFolder {
		location = filepath.Dir(dir)
	}
	job := storedJob(s, location)
	format, _ := job.Get(hudi.BaseFileFormat)
	if strings.HasSuffix(filepath.ToSlash(dir), tableFolder+"/metadata/"+tableFolder) || strings.Contains(s.text, "HoodieMetadataPayload") ||
		strings.HasSuffix(job.Name.Text, "_metadata") && format.Text == "HFILE" {
		r.holdsHudi = true
		return nil
	}
	if len(job.Settings) == 0 {
		return nil
	}
	return []config.Job{job}
}

// Stored reads the hoodie.properties of a table that is not on this machine.
func Stored(location, text string) config.Job {
	at := config.Place{File: strings.TrimSuffix(location, "/") + "/" + tableFolder + "/" + tableFile, Line: 1}
	return storedJob(source{text: text, at: at}, location)
}

func storedJob(s source, location string) config.Job {
	job := config.Job{Role: config.Table, At: s.at, Settings: javaProperties(s, config.Stored)}
	nameTable(&job)
	if location != "" {
		job.Path = config.Value{Text: location, At: s.at}
	}
	if database, ok := job.Get(hudi.TableOwnDatabase); ok {
		job.Database = database.Value
	}
	return job
}
