package plan

import (
	"slices"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
)

// The folders in which each of a database's tables has a file of its name.
const (
	TableSettingsDir = "conf/tables/"
	TableCodeDir     = "job/tables/"
)

// sharedSettings gives what every table sets alike, and for the same reason.
func (db *Database) sharedSettings() settings.Bundle {
	first := db.Tables[0].Settings
	shared := settings.Bundle{Settings: slices.Clone(first.Settings), Bound: slices.Clone(first.Bound)}
	for _, table := range db.Tables {
		own, bound := table.Settings.Settings, db.ownBound(table.Settings.Bound)
		shared.Settings = slices.DeleteFunc(shared.Settings, func(s settings.Setting) bool { return !slices.Contains(own, s) })
		shared.Bound = slices.DeleteFunc(shared.Bound, func(b settings.Bound) bool {
			var used env.Set
			used.Use(b.Value)
			return used.Has(table.Design.TablePathVariable().Name) || !hasBound(bound, b)
		})
	}
	return shared
}

func hasBound(all []settings.Bound, b settings.Bound) bool {
	return slices.ContainsFunc(all, func(other settings.Bound) bool { return other.Key == b.Key && slices.Equal(other.Value, b.Value) })
}

// PropertiesFiles gives the shared settings, each table's own, and what any other writers of a table must set.
func (db *Database) PropertiesFiles() []File {
	about := "Hudi's settings for every table of " + db.Whole.Design.Workload.Name + ". Each has the rest in " + TableSettingsDir + "."
	files := []File{Properties{About: about, Groups: filledGroups(db.shared), BoundAbout: setAtStart, Bound: db.shared.Bound}.At(BundlePath)}
	for _, table := range db.Tables {
		own := settings.Bundle{
			Settings: slices.DeleteFunc(slices.Clone(table.Settings.Settings), func(s settings.Setting) bool { return slices.Contains(db.shared.Settings, s) }),
			Bound:    slices.DeleteFunc(db.ownBound(table.Settings.Bound), func(b settings.Bound) bool { return hasBound(db.shared.Bound, b) }),
		}
		stem := TableSettingsDir + table.Design.Workload.Table.Name
		about := "Hudi's settings for " + table.Design.FullName() + ", beside those of " + BundlePath + "."
		files = append(files, Properties{About: about, Groups: filledGroups(own), BoundAbout: setAtStart, Bound: own.Bound}.At(stem+".properties"))
		for _, file := range table.PropertiesFiles()[1:] {
			file.Path = stem + ".all-writers.properties"
			files = append(files, file)
		}
	}
	return files
}
