package lock

import (
	"bytes"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
)

const (
	// maxValues is more than the lock of any answers has, and bounds the memory that parsing takes.
	maxValues = 310_000
	// maxPairs bounds the time that decoding takes, as the library compares each key of a map with each other.
	maxPairs = 10_000 * 10_000
)

var errTooLarge = errors.New("it holds more than any lock does")

func tooLarge(data []byte) bool {
	values := 0
	for _, mark := range []string{",", "\n", "\r", "[", "{", "- ", "? "} {
		values += bytes.Count(data, []byte(mark))
	}
	return values > maxValues
}

func decode(data []byte, l *Lock) error {
	if tooLarge(data) {
		return errTooLarge
	}
	root := new(yaml.Node)
	if err := yaml.Unmarshal(data, root); err != nil {
		return err
	}
	if err := checkKeys(root, new(int)); err != nil {
		return err
	}
	return root.Decode(l)
}

// checkKeys stops at the first key that is repeated, where the library would report every pair.
func checkKeys(n *yaml.Node, total *int) error {
	if n.Kind == yaml.MappingNode {
		if *total += len(n.Content) * len(n.Content) / 4; *total > maxPairs {
			return errTooLarge
		}
		lines := make(map[string]int, len(n.Content)/2)
		for i := 0; i < len(n.Content); i += 2 {
			key := n.Content[i]
			if first, repeated := lines[key.Value]; repeated {
				return fmt.Errorf("line %d: %.100q is given twice, first on line %d", key.Line, key.Value, first)
			}
			lines[key.Value] = key.Line
		}
	}
	for _, child := range n.Content {
		if err := checkKeys(child, total); err != nil {
			return err
		}
	}
	return nil
}
