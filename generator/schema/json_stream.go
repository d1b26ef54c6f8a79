package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
)

// jsonStream reads one value after another.
type jsonStream struct {
	*json.Decoder
	text string
	// repeated is the first key that an object has twice, with different values, and repeatedAt its line.
	repeated   string
	repeatedAt int
	// inList says that the values are the items of a list, and spread that one of them took several lines.
	inList, spread bool
	// scalars holds the first few, since a schema repeats its types and a node costs many times its text.
	scalars map[json.Token]*node
}

func newJSONStream(text string) *jsonStream {
	text = strictJSON(text)
	s := &jsonStream{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, scalars: map[json.Token]*node{}}
	s.UseNumber()
	return s
}

// enterList moves into a list, if the text is one.
func (s *jsonStream) enterList() {
	if s.inList = strings.HasPrefix(strings.TrimSpace(s.text), "["); s.inList {
		_, _ = s.Token() // the bracket that we have just seen
	}
}

func (s *jsonStream) next() (*node, error) {
	from := s.InputOffset()
	if s.inList && !s.More() {
		return nil, io.EOF
	}
	if err := measure(s.text[from:]); err != nil {
		return nil, err
	}
	n, err := s.value()
	s.spread = s.spread || err == nil && strings.Contains(strings.TrimSpace(s.text[from:s.InputOffset()]), "\n")
	return n, err
}

func (s *jsonStream) value() (*node, error) {
	token, err := s.Token()
	if err != nil || token != json.Delim('{') && token != json.Delim('[') {
		return s.scalar(token), err
	}
	n := &node{value: token}
	for err == nil && s.More() {
		if n.isObject() {
			err = s.pair(n)
			continue
		}
		var item *node
		item, err = s.value()
		n.items = append(n.items, item)
	}
	if err == nil {
		_, err = s.Token()
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

func (s *jsonStream) scalar(token json.Token) *node {
	const kept = 1000
	n := s.scalars[token]
	if n == nil {
		if n = (&node{value: token}); len(s.scalars) < kept {
			s.scalars[token] = n
		}
	}
	return n
}

// pair reads a key and its value into an object. Of a repeated key the last value counts, as in Java's parsers.
func (s *jsonStream) pair(object *node) error {
	token, err := s.Token()
	if err != nil {
		return err
	}
	key, _ := token.(string) // the decoder gives no other key
	item, err := s.value()
	at := object.index(key)
	if at < 0 {
		object.put(key, item)
		return err
	}
	if s.repeatedAt == 0 && !reflect.DeepEqual(object.items[at], item) {
		s.repeated, s.repeatedAt = key, s.line()
	}
	object.items[at] = item
	return err
}

func (s *jsonStream) notes() []string {
	if s.repeatedAt == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Line %d repeats the key %.40q with another value. The later one is taken.", s.repeatedAt, s.repeated)}
}

func (s *jsonStream) line() int { return lineAt(s.text, int(s.InputOffset())) }

// fault says where the stream stopped.
func (s *jsonStream) fault(err error) error {
	if errors.Is(err, errTooDeep) {
		return refuse(err.Error(), "flatten it")
	}
	if isPastLimit(err) {
		return refuse(err.Error(), fewerColumns)
	}
	return refuseAt(s.line(), "it cannot be read as JSON: "+err.Error(), "mend it at or after this line")
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// strictJSON blanks the comments that people put into JSON, and makes plain fractions of the NaN and Infinity
// that Python writes and Spark reads. Every byte keeps its place.
func strictJSON(text string) string {
	var out []byte // nil while nothing has changed
	change := func() {
		if out == nil {
			out = []byte(text)
		}
	}
	for i := 0; i < len(text); i++ {
		end := ""
		switch rest := text[i:]; {
		case rest[0] == '"':
			i = endOfString(text, i)
			continue
		case strings.HasPrefix(rest, "//"), rest[0] == '#':
			end = "\n"
		case strings.HasPrefix(rest, "/*"):
			end = "*/"
		case strings.HasPrefix(rest, "NaN"):
			change()
			copy(out[i:], "0.0")
			continue
		case strings.HasPrefix(rest, "Infinity"):
			change()
			copy(out[i:], "0.0     ")
			continue
		default:
			continue
		}
		change()
		_, after, _ := strings.Cut(text[i+1:], end)
		for ; i < len(text)-len(after); i++ {
			if out[i] != '\n' {
				out[i] = ' '
			}
		}
		i--
	}
	if out == nil {
		return text
	}
	return string(out)
}
