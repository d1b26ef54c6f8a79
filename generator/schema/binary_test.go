package schema

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/hamba/avro/v2/ocf"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/questionnaire/column"
)

// The .parquet fixtures were written by PyArrow. This footer has the lists that only older writers give.
func TestOlderParquetLists(t *testing.T) {
	group := func(name string, repetition format.FieldRepetitionType, children int32) format.SchemaElement {
		return format.SchemaElement{Name: name, RepetitionType: thrift.New(repetition), NumChildren: thrift.New(children)}
	}
	list := func(name string) format.SchemaElement {
		e := group(name, format.Optional, 1)
		e.ConvertedType = thrift.New(deprecated.List)
		return e
	}
	number := func(name string, repetition format.FieldRepetitionType) format.SchemaElement {
		return format.SchemaElement{Name: name, RepetitionType: thrift.New(repetition), Type: thrift.New(format.Int32)}
	}
	data, err := thrift.Marshal(new(thrift.CompactProtocol), footer{Schema: []format.SchemaElement{
		group("root", format.Required, 3),
		number("bare", format.Repeated),
		list("two_levels"), number("array", format.Repeated),
		list("records"), group("array", format.Repeated, 1), number("a", format.Required),
	}})
	require.NoError(t, err)
	file := parquetFile(string(data))
	assert.Equal(t, "bare array<int>, two_levels array<int>, records array<struct<a:int not null>>", column.FormatList(columnsOf(t, "old", file).Columns))
}

func TestPartitionsInAParquetFilesPath(t *testing.T) {
	s := columnsOf(t, filepath.Join("a=b", "lake", "dt=2026-01-02", "shop=7", "part-0.parquet"), string(fixtures(t)["int96.parquet"]))
	assert.Equal(t, "dt date, shop int", column.FormatList(s.Columns[2:]))
	require.Len(t, s.Suggestions, 1)
	assert.Equal(t, "[{column: dt, grain: day}, {column: shop, values: 10}]", s.Suggestions[0].Value)
}

func TestAnAvroDataFile(t *testing.T) {
	var data bytes.Buffer
	encoder, err := ocf.NewEncoder(`{"type": "record", "name": "R", "fields": [{"name": "id", "type": "long"}]}`, &data)
	require.NoError(t, err)
	require.NoError(t, encoder.Encode(map[string]any{"id": int64(1)}))
	require.NoError(t, encoder.Close())
	assert.Equal(t, "id bigint not null", column.FormatList(columnsOf(t, "rows.avro", data.String()).Columns))
}
