package hudi

import (
	"regexp"
	"sync"
)

// A key that ends in .file or .supplier says where a secret is, and is none itself.
var (
	secretKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(password|passwd|secret|token|credentials?|(api|access|secret)[._]?key|jaas\.config|user\.info)$`)
	})
	secretValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)://[^/@\s]*:[^/@\s]+@|(password|pwd|secret|token)"?\s*[=:]`)
	})
)

// IsSecret reports whether a setting holds a secret, by its key's name or by a password within its value.
func IsSecret(key, value string) bool {
	return secretKey().MatchString(key) || secretValue().MatchString(value)
}
