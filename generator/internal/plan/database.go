package plan

import "example.com/hudigen/generator/internal/design"

// Database is the plan of a pipeline that follows many tables.
type Database struct {
	Design *design.Database
	// Tables has the plan that each would have by itself.
	Tables []*Pipeline
}

// BuildDatabase plans the pipeline of a database whose designs have nothing unsupported.
func BuildDatabase(db *design.Database, tables []*Pipeline) *Database {
	return &Database{Design: db, Tables: tables}
}
