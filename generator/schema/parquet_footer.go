package schema

import (
	"encoding/binary"
	"errors"
	"io"
	"runtime"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const (
	parquetMagic   = "PAR1"
	encryptedMagic = "PARE"
)

// footer is the part of a file's metadata that we read. The row groups, which are most of it, are skipped.
type footer struct {
	Schema   []format.SchemaElement `thrift:"2,required"`
	Metadata []struct {
		Key   string `thrift:"1,required"`
		Value string `thrift:"2,optional"`
	} `thrift:"5,optional"`
}

func readFooter(file io.ReaderAt, size int64) (f footer, err error) {
	const whole = "name a whole Parquet file on disk"
	var tail [8]byte
	_, err = file.ReadAt(tail[:], size-int64(len(tail)))
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	switch magic := string(tail[4:]); {
	case magic == encryptedMagic:
		return f, refuse("its Parquet footer is encrypted", "save df.schema.json() from a session that can read it, and name that")
	case err != nil, magic != parquetMagic, length > size-int64(len(tail)+len(parquetMagic)):
		return f, refuse("it starts as Parquet but has no footer, so it is cut short, still being written, or a pipe", whole)
	case length > int64(largest):
		return f, refuse("its Parquet footer is larger than "+largest.String(), "name a smaller file of the same table")
	}
	data := make([]byte, length)
	if _, err := file.ReadAt(data, size-int64(len(tail))-length); err != nil {
		return f, err
	}
	switch err := thrift.NewDecoder(&boundedThrift{thriftReader: new(thrift.CompactProtocol).NewReaderFromBytes(data)}).Decode(&f); {
	case errors.Is(err, errTooManyFields):
		return f, refuseWide()
	case err != nil || len(f.Schema) == 0:
		return f, refuse("its Parquet footer is damaged", whole)
	}
	return f, nil
}

type thriftReader = thrift.Reader

// boundedThrift limits the nesting and the lists that a footer may claim, since the decoder does not.
type boundedThrift struct {
	thriftReader
	opened int
}

// descend precedes each read after which the decoder may recurse. Nothing tells a reader that a list has ended, so it looks at the stack.
func (r *boundedThrift) descend() error {
	const (
		between   = 1024 // reads between two looks
		mostCalls = 5000
	)
	var caller [1]uintptr
	if r.opened++; r.opened%between == 0 && runtime.Callers(mostCalls, caller[:]) > 0 {
		return errTooDeep
	}
	return nil
}

func (r *boundedThrift) ReadField() (thrift.Field, error) {
	if err := r.descend(); err != nil {
		return thrift.Field{}, err
	}
	return r.thriftReader.ReadField()
}

func (r *boundedThrift) ReadList() (thrift.List, error) {
	list, err := r.thriftReader.ReadList()
	if err == nil && list.Size > 3*mostFields { // a list takes three elements of the schema
		return list, errTooManyFields
	}
	return list, errors.Join(err, r.descend())
}

// Parquet's footers have no sets and no maps.

func (*boundedThrift) ReadSet() (thrift.Set, error) { return thrift.Set{}, errors.ErrUnsupported }
func (*boundedThrift) ReadMap() (thrift.Map, error) { return thrift.Map{}, errors.ErrUnsupported }

// Discard is how the decoder skips a text. Without it, the reader would not move.
func (r *boundedThrift) Discard(n int) (int, error) {
	if inner, ok := r.thriftReader.(interface{ Discard(int) (int, error) }); ok {
		return inner.Discard(n)
	}
	return 0, errors.ErrUnsupported
}
