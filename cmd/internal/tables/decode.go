package tables

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"

	"github.com/hamba/avro/v2"
	"github.com/hamba/avro/v2/ocf"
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
}

func newDecoder() *decoder {
	// The limits stop a garbled length from taking the machine's memory.
	return &decoder{avro: avro.Config{TagKey: "json", MaxByteSliceSize: 32 << 20, MaxSliceAllocSize: 1 << 20}.Freeze()}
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
	if err != nil || reader.Error != nil || records != 1 || size < 0 || size > end || d.avro.Unmarshal(schema, data[end-size:end], into) != nil {
		return errGarbled
	}
	return nil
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
