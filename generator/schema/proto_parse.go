package schema

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/emicklei/proto"
)

// longestStatement bounds, in words, what the parser reads by recursion or joins a word at a time.
const longestStatement = 5000

// checkProto applies the limits, which the parser lacks, to the words as it will see them.
func checkProto(text string) error {
	if len(text) > int(largestProto) {
		return refuse("it is larger than "+largestProto.String(), "keep the table's message and those that it names")
	}
	var words scanner.Scanner
	words.Init(strings.NewReader(text))
	words.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanStrings | scanner.ScanRawStrings | scanner.ScanComments
	words.Error = func(*scanner.Scanner, string) {} // the parser says what is wrong
	depth, statement, quoted := 0, 0, false
	for count, word := 0, words.Scan(); word != scanner.EOF; count, word = count+1, words.Scan() {
		switch {
		case word == '\'':
			quoted, words.Mode = !quoted, words.Mode^scanner.ScanComments // as in 'http://host'
		case quoted:
			statement++
		case word == '{', word == '[':
			depth, statement = depth+1, 0
		case word == '}', word == ']':
			depth, statement = max(0, depth-1), 0
		case word == ';':
			statement = 0
		case word != scanner.Comment || statement > 0:
			statement++
		}
		switch {
		case depth > deepestSyntax:
			return refuseAt(words.Line, errTooDeep.Error(), "flatten it")
		case statement > longestStatement:
			return refuseAt(words.Line, fmt.Sprintf("this statement has more than %d words", longestStatement), "end it, or shorten it")
		case count > mostWords:
			return refuse(fmt.Sprintf("it has more than %d words", mostWords), fewerColumns)
		}
	}
	return nil
}

func parseProto(text string) (*proto.Proto, error) {
	if err := checkProto(text); err != nil {
		return nil, err
	}
	// The parser joins a type's leading dot to the mark before it. Without the dot, the name is found in the outermost scope.
	text = regexp.MustCompile(`([;{}]\s*)\.([A-Za-z_])`).ReplaceAllString(text, "$1 $2")
	parsed, err := proto.NewParser(strings.NewReader(text)).Parse()
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		line, place := 0, regexp.MustCompile(`<input>(?::(\d+):\d+)?:? ?`)
		if found := place.FindStringSubmatch(first); found != nil {
			line, _ = strconv.Atoi(found[1]) // not every error has one
		}
		return nil, refuseAt(line, fmt.Sprintf("it is no valid Protobuf: %.200s", place.ReplaceAllString(first, "")), "mend it until protoc takes it")
	}
	return parsed, nil
}
