package render

import "example.com/hudigen/generator/internal/plan"

// runnable gives the files of a database's pipeline that are deployed or run.
func runnable(p *plan.Database) (files []plan.File) {
	for _, table := range p.Tables {
		for _, file := range table.PropertiesFiles() {
			file.Path = "conf/tables/" + table.Design.Workload.Table.Name + "/" + file.Path[len("conf/"):]
			files = append(files, file)
		}
	}
	return files
}
