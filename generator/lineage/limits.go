package lineage

import (
	"fmt"

	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

const (
	// deepest bounds the nesting of queries and expressions. A subquery in FROM takes three levels.
	deepest = 3*sqltext.MaxDepth + 10
	// widest bounds the columns of one step, since `SELECT *, *` doubles them at each. It allows a join of two of the widest tables.
	widest = 2 * column.MaxColumns
	// mostTables bounds the tables of one step whose columns are not known.
	mostTables = 1000
	// mostWork bounds the columns and inputs that resolving handles, and mostSkipped the tokens that parsing looks past.
	mostWork    = 500_000
	mostSkipped = 3_000_000
)

// giveUp is the panic that ends parsing or resolving. attempt recovers it.
type giveUp struct {
	why string
	// pastLimit marks a query that no pipeline may have. Any other runs, with its lineage unknown.
	pastLimit bool
}

var tooMuchWork = giveUp{why: "it is too large to follow"}

// attempt says why work gave up, if it did.
func attempt(work func()) (stop giveUp) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case giveUp:
			stop = cause
		default:
			panic(cause)
		}
	}()
	work()
	return giveUp{}
}

func checkDepth(depth int) {
	if depth > deepest {
		panic(giveUp{fmt.Sprintf("it nests deeper than %d levels", deepest), true})
	}
}

func checkOperands(operands int) {
	if operands > column.MaxColumns {
		panic(giveUp{fmt.Sprintf("one of its expressions has more than %d operands", column.MaxColumns), true})
	}
}

func checkWidth(columns int) {
	if columns > widest {
		panic(giveUp{fmt.Sprintf("one of its steps has more than %d columns", widest), true})
	}
}

func checkTables(columns []value) {
	tables := 0
	for i := range columns {
		if columns[i].rest {
			tables++
		}
	}
	if tables > mostTables {
		panic(giveUp{fmt.Sprintf("one of its steps reads more than %d tables", mostTables), true})
	}
}

func (r *resolver) spend(work int) {
	if r.work += work; r.work > mostWork {
		panic(tooMuchWork)
	}
}

func weight(values []value) int {
	total := len(values)
	for i := range values {
		total += len(values[i].Inputs) + len(values[i].except)
	}
	return total
}
