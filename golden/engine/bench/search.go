package bench

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"
)

// Holding names the files under dir whose name or content has any of the texts, in any case. It shares no code with a pipeline's
// own search, and knows nothing of Hudi: it decodes Parquet, inflates Avro and whatever starts like gzip, and decodes base64 in JSON.
func Holding(t *testing.T, dir string, texts ...string) (files []string) {
	t.Helper()
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		layers := [][]byte{[]byte(path)}
		if !entry.IsDir() {
			data, err := os.ReadFile(filepath.Join(dir, path))
			require.NoError(t, err)
			layers = slices.Concat(layers, [][]byte{data, parquetValues(t, data)}, inflated(data), avroBlocks(data), unquoted(data))
		}
		all := bytes.ToLower(bytes.Join(layers, []byte{0}))
		if slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(all, bytes.ToLower([]byte(text))) }) {
			files = append(files, path)
		}
		return nil
	}))
	return files
}

// parquetValues gives every value of a Parquet file as text, and nothing for any other file.
func parquetValues(t *testing.T, data []byte) (text []byte) {
	t.Helper()
	if !bytes.HasPrefix(data, []byte("PAR1")) || !bytes.HasSuffix(data, []byte("PAR1")) {
		return nil
	}
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	for _, group := range file.RowGroups() {
		reader, rows := group.Rows(), make([]parquet.Row, 100)
		for err = nil; err == nil; {
			var n int
			n, err = reader.ReadRows(rows)
			for _, value := range slices.Concat(rows[:n]...) {
				text = append(append(text, value.String()...), 0)
			}
		}
		require.ErrorIs(t, errors.Join(err, reader.Close()), io.EOF)
	}
	return text
}

// inflated gives what each gzip member holds, such as the blocks of the metadata table's files.
func inflated(data []byte) (members [][]byte) {
	for at := range data {
		if !bytes.HasPrefix(data[at:], []byte{0x1f, 0x8b, 8}) {
			continue
		}
		if reader, err := gzip.NewReader(bytes.NewReader(data[at:])); err == nil {
			reader.Multistream(false)
			member, _ := io.ReadAll(reader) // three bytes may look like a start by chance
			members = append(members, member)
		}
	}
	return members
}

// avroBlocks inflates the blocks of an Avro file, such as Iceberg's manifests. The file's last 16 bytes part them.
func avroBlocks(data []byte) (blocks [][]byte) {
	if !bytes.HasPrefix(data, []byte("Obj\x01")) || len(data) < 16 {
		return nil
	}
	for _, block := range bytes.Split(data, data[len(data)-16:])[1:] {
		reader := bytes.NewReader(block)
		for range 2 { // its count and its size
			_, _ = binary.ReadVarint(reader)
		}
		plain, _ := io.ReadAll(flate.NewReader(reader)) // it may not be compressed
		blocks = append(blocks, plain)
	}
	return blocks
}

var base64Text = regexp.MustCompile(`"([A-Za-z0-9+/]{8,}=*)"`)

func unquoted(data []byte) (texts [][]byte) {
	for _, match := range base64Text.FindAllSubmatch(data, -1) {
		if text, err := base64.StdEncoding.DecodeString(string(match[1])); err == nil {
			texts = append(texts, text)
		}
	}
	return texts
}
