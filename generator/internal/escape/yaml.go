package escape

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// YAML writes a value as a document that is indented by two.
func YAML(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
