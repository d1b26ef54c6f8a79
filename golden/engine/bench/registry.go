package bench

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/hamba/avro/v2"
	"github.com/stretchr/testify/require"
)

// Registry is a stand-in for Confluent's schema registry. It takes Avro schemas, serves them by id
// and by subject, and checks no compatibility.
type Registry struct {
	// URL is the value for SCHEMA_REGISTRY_URL.
	URL string

	mutex   sync.Mutex
	schemas []registered
}

type registered struct {
	ID      int    `json:"id"`
	Subject string `json:"subject"`
	Version int    `json:"version"`
	Schema  string `json:"schema"`
}

// Schema is an Avro schema in a [Registry].
type Schema struct {
	id     uint32
	parsed avro.Schema
}

// StartRegistry starts a stand-in registry that ends with the test.
func StartRegistry(t *testing.T) *Registry {
	t.Helper()
	r := &Registry{}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /schemas/ids/{id}", r.newest(func(s registered, req *http.Request) bool {
		return strconv.Itoa(s.ID) == req.PathValue("id")
	}))
	mux.HandleFunc("GET /subjects/{subject}/versions/{version}", r.newest(func(s registered, req *http.Request) bool {
		version := req.PathValue("version")
		return s.Subject == req.PathValue("subject") && (version == "latest" || version == strconv.Itoa(s.Version))
	}))
	mux.HandleFunc("POST /subjects/{subject}/versions", r.post)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// newest answers with the last schema that matches the request.
func (r *Registry) newest(matches func(registered, *http.Request) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		w.Header().Set("Content-Type", "application/vnd.schemaregistry.v1+json")
		for _, schema := range slices.Backward(r.schemas) {
			if matches(schema, req) {
				_ = json.NewEncoder(w).Encode(schema) // A client that hung up reports it itself.
				return
			}
		}
		http.Error(w, `{"error_code":40401,"message":"Not in the stand-in registry"}`, http.StatusNotFound)
	}
}

// post answers with a schema's id, and adds the schema unless the subject has it.
func (r *Registry) post(w http.ResponseWriter, req *http.Request) {
	var given struct{ Schema string }
	if err := json.NewDecoder(req.Body).Decode(&given); err != nil || !json.Valid([]byte(given.Schema)) {
		http.Error(w, `{"error_code":42201,"message":"Invalid schema"}`, http.StatusUnprocessableEntity)
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	subject := req.PathValue("subject")
	id := 1 + slices.IndexFunc(r.schemas, func(s registered) bool { return s.Subject == subject && s.Schema == given.Schema })
	if id == 0 {
		id = r.add(subject, given.Schema)
	}
	w.Header().Set("Content-Type", "application/vnd.schemaregistry.v1+json")
	_ = json.NewEncoder(w).Encode(map[string]int{"id": id}) // A client that hung up reports it itself.
}

// Register adds the next version of a subject, such as orders-value.
func (r *Registry) Register(t *testing.T, subject, schema string) Schema {
	t.Helper()
	// The library's shared cache would mix up two versions of one record name.
	parsed, err := avro.ParseWithCache(schema, "", &avro.SchemaCache{})
	require.NoError(t, err)

	r.mutex.Lock()
	defer r.mutex.Unlock()
	return Schema{id: uint32(r.add(subject, schema)), parsed: parsed}
}

// add stores the next version of a subject, and gives its id. The caller holds the mutex.
func (r *Registry) add(subject, schema string) int {
	entry := registered{ID: len(r.schemas) + 1, Subject: subject, Version: 1, Schema: schema}
	for _, earlier := range r.schemas {
		if earlier.Subject == subject {
			entry.Version++
		}
	}
	r.schemas = append(r.schemas, entry)
	return entry.ID
}

// Encode gives a value in the registry's wire format: a zero byte, the schema's id, then Avro.
func (s Schema) Encode(t *testing.T, value any) []byte {
	t.Helper()
	body, err := avro.Marshal(s.parsed, value)
	require.NoError(t, err)
	return append(binary.BigEndian.AppendUint32([]byte{0}, s.id), body...)
}
