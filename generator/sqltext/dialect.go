package sqltext

// Dialect is the rules by which the Lexer ends a word, a quote or a comment.
type Dialect struct {
	// escapes says what a backslash does between single or double quotes.
	escapes escapes
	// commentMarks are the characters that start a comment to the end of the line, as -- always does.
	commentMarks string
	// nestedComments lets one /* comment */ hold another.
	nestedComments bool
	// bracketNames lets a name stand in [square brackets].
	bracketNames bool
	// use adds the tokens of one kind of text.
	use use
}

// use is a kind of text in SQL.
type use uint8

const (
	// query is a transform. It has numbers, operators of several characters, r'raw text' and hudigen's placeholders.
	query use = iota
	// dump is a database's definitions. It has E'text with escapes', $tag$text$tag$ and Hive's ${variables}.
	dump
	// script is a job's statements, which may be a template or a string in a program. A word takes in ${variables},
	// {fields}, {{ expressions }} and all that is not ASCII, and a hint is a token.
	script
)

// escapes is what a backslash does in quotes.
type escapes uint8

const (
	noEscapes    escapes = iota // it is itself
	quoteEscapes                // it escapes the quote or a backslash, and is otherwise itself
	allEscapes                  // it escapes any character, and \n, \r and \t are control characters
)

// The dialects of a query.
var (
	Spark = Dialect{use: query, nestedComments: true, escapes: allEscapes}
	Flink = Dialect{use: query, nestedComments: true}
)

// The dialects of a dump, in which a backslash starts a command of the database's client. MySQL's serves for Hive and Spark too.
var (
	MySQL      = Dialect{use: dump, commentMarks: `\#`, escapes: allEscapes}
	SQLite     = Dialect{use: dump, commentMarks: `\#`, escapes: allEscapes, bracketNames: true}
	PostgreSQL = Dialect{use: dump, commentMarks: `\`}
	SQLServer  = Dialect{use: dump, commentMarks: `\`, bracketNames: true}
)

// Script is the dialect of a Spark or Flink job that someone else wrote.
var Script = Dialect{use: script, commentMarks: "#", escapes: quoteEscapes}
