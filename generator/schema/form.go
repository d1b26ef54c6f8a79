package schema

import (
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/plaintext"
)

const forms = "name an Avro, JSON, Spark or Protobuf schema, a Parquet file, CREATE TABLE statements, or a sample in CSV or JSON Lines"

// telling is how much of a text may pass before it shows its form.
const telling = 256 << 10

type source interface {
	io.Reader
	io.ReaderAt
}

// read takes no more of a file than its form needs. size is 0 for a pipe.
func read(path string, file source, size int64) ([]entry, error) {
	data, err := io.ReadAll(io.LimitReader(file, int64(sampled)))
	if err != nil {
		return nil, err
	}
	switch starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }; {
	case starts(parquetMagic), starts(encryptedMagic + "\x15"):
		return readParquet(path, file, size)
	case starts(avroMagic):
		return readAvroData(data)
	case starts("\x1f\x8b"), starts("PK\x03\x04"):
		return nil, refuse("it is compressed, or a workbook", "unpack it, or save it as CSV")
	case starts("PGDMP"):
		return nil, refuse("it is in pg_dump's own format", "turn it into text with `pg_restore --schema-only -f schema.sql`")
	default:
		h := head{text: plaintext.Text(data), cut: len(data) == int(sampled), wide: plaintext.IsUTF16(data)}
		return readText(h, strings.ToLower(filepath.Ext(path)), func() (string, error) {
			if !h.cut {
				return h.text, nil
			}
			return readRest(data, file, size)
		})
	}
}

// readText asks for the whole text unless the head is a sample's.
func readText(h head, extension string, whole func() (string, error)) ([]entry, error) {
	opening := h.text[:min(len(h.text), telling)]
	var parse func(string) ([]entry, error)
	switch start := strings.TrimSpace(strictJSON(opening)); {
	case strings.TrimSpace(h.text) == "":
		return nil, refuse("it is empty", forms)
	case strings.Contains(opening[:min(len(opening), 256)], "\x00"):
		return nil, refuse("it is neither Parquet, Avro nor text in UTF-8 or in UTF-16 with a byte-order mark", forms)
	case slices.Contains([]string{".csv", ".tsv"}, extension):
		return readCSV(h, true)
	case strings.HasPrefix(start, "{") || strings.HasPrefix(start, "["):
		return readJSONOrSample(h, extension, whole)
	case extension == ".proto":
		parse = readProto
	case slices.Contains([]string{".sql", ".ddl", ".hql"}, extension), matches(`(?im)^[\s|"]*create\s+(\w+\s+){0,4}table\s`, opening):
		parse = readSQL
	case matches(`(?m)^\s*((syntax|edition)\s*=\s*["']|message\s+\w+\s*\{)`, opening):
		parse = readProto
	case slices.Contains([]string{".json", ".jsonl", ".ndjson", ".avsc"}, extension):
		parse = readJSON
	default:
		return readCSV(h, false)
	}
	text, err := whole()
	if err != nil {
		return nil, err
	}
	return parse(text)
}

// readRest reads a schema to its end.
func readRest(start []byte, rest io.Reader, size int64) (string, error) {
	tooLarge := refuse("it is larger than "+largest.String(), "keep only the definitions, as `pg_dump --schema-only` and `mysqldump --no-data` do")
	if size > int64(largest) {
		return "", tooLarge
	}
	var text strings.Builder
	text.Grow(int(cmp.Or(size, int64(largest))) + 1) // one that grew by itself would take twice the memory
	_, err := io.Copy(&text, io.LimitReader(plaintext.Reader(io.MultiReader(bytes.NewReader(start), rest)), int64(largest)+1))
	if text.Len() > int(largest) {
		return "", tooLarge
	}
	return plaintext.UnixLines(text.String()), err
}

// matches compiles its pattern when called, so that commands that read no schema do not pay for it.
func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
