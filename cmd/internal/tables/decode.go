package tables

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"sync"

	"github.com/hamba/avro/v2"
	"github.com/hamba/avro/v2/ocf"
	"golang.org/x/sync/semaphore"
)

// What is wrong with a file. They quote nothing from it.
var (
	errEmpty   = errors.New("it is empty")
	errGarbled = errors.New("it is cut short or garbled")
)

// decoder decodes a table's timeline files, from any goroutine.
type decoder struct {
	avro avro.API
	// schemas holds each Avro schema by its text, since every file repeats its own and parsing it would take most of the time.
	schemas sync.Map
	// texts holds the one copy of each text that commits repeat.
	texts sync.Map
	// room is for the bytes of the files that are being decoded.
	room *semaphore.Weighted
}

func newDecoder() *decoder {
	// A wide table's schema is past the library's usual limit on a text.
	return &decoder{avro: avro.Config{TagKey: "json", MaxByteSliceSize: math.MaxInt32}.Freeze(), room: semaphore.NewWeighted(maxFileBytes)}
}

func (d *decoder) intern(text string) string {
	kept, ok := d.texts.Load(text)
	if !ok {
		kept, _ = d.texts.LoadOrStore(text, text)
	}
	return kept.(string)
}

// unmarshal takes JSON, or an Avro container with one record and no codec, which is all that Hudi writes.
func (d *decoder) unmarshal(data []byte, into any) error {
	if len(data) == 0 {
		return errEmpty
	}
	if bytes.HasPrefix(data, []byte("{")) {
		if json.Unmarshal(data, into) != nil {
			return errGarbled
		}
		return nil
	}
	if !bytes.HasPrefix(data, []byte("Obj\x01")) {
		return errGarbled
	}
	var header ocf.Header
	reader := avro.NewReader(nil, 0).Reset(data)
	if reader.ReadVal(ocf.HeaderSchema, &header); reader.Error != nil || !bytes.HasSuffix(data, header.Sync[:]) {
		return errGarbled
	}
	schema, err := d.schema(header.Meta["avro.schema"])
	records, size := reader.ReadLong(), reader.ReadLong()
	end := int64(len(data) - len(header.Sync))
	if err != nil || reader.Error != nil || records != 1 || size < 0 || size > end {
		return errGarbled
	}
	if body := data[end-size : end]; !fits(schema, &body, 0) || len(body) > 0 || d.avro.Unmarshal(schema, data[end-size:end], into) != nil {
		return errGarbled
	}
	return nil
}

// fits takes one value of a schema off the data, if it is there whole. The library does not
// stop at an error while it skips a field, and would count up to a garbled length for hours.
func fits(schema avro.Schema, data *[]byte, depth int) bool {
	ok := depth < 32
	take := func(n int64) {
		if ok = ok && n >= 0 && n <= int64(len(*data)); ok {
			*data = (*data)[n:]
		}
	}
	long := func() int64 {
		n, size := binary.Varint(*data)
		ok = ok && size > 0
		take(int64(size))
		return n
	}
	// Hudi's blocks have a count, and no size.
	blocks := func(keyed bool, item avro.Schema) {
		for count := long(); ok && count != 0; count = long() {
			for ok = count > 0 && count <= int64(len(*data)); ok && count > 0; count-- {
				if keyed {
					take(long())
				}
				ok = ok && fits(item, data, depth+1)
			}
		}
	}
	switch s := schema.(type) {
	case *avro.RefSchema:
		return ok && fits(s.Schema(), data, depth+1)
	case *avro.UnionSchema:
		branch := long()
		return ok && branch >= 0 && branch < int64(len(s.Types())) && fits(s.Types()[branch], data, depth+1)
	case *avro.RecordSchema:
		for _, field := range s.Fields() {
			ok = ok && fits(field.Type(), data, depth+1)
		}
	case *avro.ArraySchema:
		blocks(false, s.Items())
	case *avro.MapSchema:
		blocks(true, s.Values())
	case *avro.FixedSchema:
		take(int64(s.Size()))
	default:
		switch schema.Type() {
		case avro.String, avro.Bytes:
			take(long())
		case avro.Int, avro.Long, avro.Enum:
			long()
		case avro.Boolean:
			take(1)
		case avro.Float:
			take(4)
		case avro.Double:
			take(8)
		}
	}
	return ok
}

func (d *decoder) schema(text []byte) (avro.Schema, error) {
	if known, ok := d.schemas.Load(string(text)); ok {
		return known.(avro.Schema), nil
	}
	schema, err := avro.ParseBytesWithCache(text, "", &avro.SchemaCache{})
	if err == nil {
		d.schemas.Store(string(text), schema)
	}
	return schema, err
}
