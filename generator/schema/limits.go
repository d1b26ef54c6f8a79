package schema

import (
	"fmt"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// The limits, far above real use.
const (
	largest      = 32 * q.MB // of a dump; of a Parquet file, its footer
	largestJSON  = 8 * q.MB  // Avro's parser keeps some ten times the text
	largestProto = 4 * q.MB  // its parser keeps some twenty times the text
	sampled      = 4 * q.MB  // how much of a sample is read

	mostFields = 50_000 // in one table, nested ones included
	deepest    = 40     // levels of nested types
	// deepestSyntax bounds brackets, of which JSON takes up to four for a level of types.
	deepestSyntax = 5 * deepest

	mostValues = 250_000 // of a JSON document or row
	mostWords  = 500_000 // of an SQL statement or a Protobuf file
	// mostKeys ends a sample early. Rows with so many different keys hold a map, or too many fields.
	mostKeys = 2 * mostFields
	// mostNamed bounds a list of Avro's named types, as the parser copies all that it knows for each.
	mostNamed = 2000

	// mostTables bounds a dump, and mostCopies the columns that its tables take from each other by LIKE and INHERITS.
	mostTables = 25_000
	mostCopies = 250_000

	// References repeat what they name, so a small file can stand for a vast table. These bound it as it is written out.
	mostSteps = 2_000_000
	mostText  = 8 * q.MB // of names and comments

	mostListed = 20 // names in one message
)

const fewerColumns = "keep the columns that the pipeline needs"

var errTooManyFields = fmt.Errorf("the table has more than %d columns, or %d with their nested fields", column.MaxColumns, mostFields)

func refuseWide() error { return refuse(errTooManyFields.Error(), fewerColumns) }

func refuseManyTables() error {
	return refuse(fmt.Sprintf("it has more than %d tables", mostTables), "dump the one that the pipeline reads")
}
