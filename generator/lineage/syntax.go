package lineage

// The tree keeps only what bears on lineage: operators have no precedence, and types and frames are passed over.

// query is arms joined by UNION, INTERSECT or EXCEPT.
type query struct {
	with []definition
	arms []arm
	sort []*expr
}

type definition struct {
	name    string
	columns []string
	query   *query
}

// arm has one of selection, nested and rows.
type arm struct {
	operator  string // before it, in capitals
	selection *selection
	nested    *query
	rows      []*expr // of VALUES
}

type selection struct {
	distinct      bool
	items         []*expr
	from          []*table
	where, having *expr
	qualify       *expr
	group         []*expr
	grouped, all  bool // GROUP BY, and GROUP BY ALL
	windows       map[string][]*expr
}

type joinKind int

const (
	leftNames  joinKind = iota // USING gives the left side's column
	rightNames                 // the right side's
	bothNames                  // whichever is not null
	leftOnly                   // SEMI and ANTI give no column of the right side
)

// table is an item of FROM, with how it joins those before it. It has one of source, name, query, call and group.
type table struct {
	source bool
	name   []string
	query  *query
	call   *expr
	group  []*table
	// windowed marks the table inside one of Flink's window functions.
	windowed bool

	alias   string
	columns []string

	kind    joinKind
	outer   bool
	lateral bool
	natural bool
	on      *expr
	using   []string
}

type exprKind int

const (
	constant  exprKind = iota
	compound           // operators, or CASE
	bracketed          // one expression, or a tuple
	reference          // path
	star               // path.*, less names
	call               // name(kids)
	cast               // of kids[0], to the type in name
	field              // kids[0].name
	element            // kids[0][kids[1]]
	lambda             // names -> kids[0]
	subquery
	exists
)

type expr struct {
	kind     exprKind
	from, to int // its tokens
	name     string
	path     []string
	names    []string
	kids     []*expr // in the order of the text
	query    *query

	// role is what it does for its parent, if it does not feed the value.
	role Role
	// aliases are the names after AS.
	aliases []string
	// over marks a window function, and window names its window.
	over   bool
	window string
}
