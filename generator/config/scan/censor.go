package scan

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
)

const (
	hidden = "***"
	// shortestSecret keeps a password such as "hive" from blotting that word out of every message, which would give it away.
	shortestSecret = 6
)

var embeddedSecret = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(://[^/@\s:]*:)[^@\s]+(@)|((?:password|pwd|secret|token|[?&]sig|signature)"?=)(?:"[^"]*"|[^\s&;,]*[^\s&;,.])`)
})

// Censor gives a function that hides, in any text, logins and the secrets that a scan met.
// The rules quote no secret; this is for one that got into a key, a path or another value.
func Censor(scan config.Scan) func(string) string {
	secrets := map[string]bool{}
	for _, job := range scan.Jobs {
		for _, s := range slices.Concat(job.Settings, job.Flags) {
			text := strings.Trim(s.Text, `"'; \`)
			if !s.Open && len(text) >= shortestSecret && !strings.Contains(strings.ToLower(s.Key), strings.ToLower(text)) &&
				hudi.MayBeSecret(strings.TrimSuffix(s.Key, ":"), "") {
				secrets[text] = true
			}
		}
	}
	var pairs []string
	for _, secret := range slices.SortedFunc(maps.Keys(secrets), func(a, b string) int { return len(b) - len(a) }) {
		pairs = append(pairs, secret, hidden)
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string {
		if text = replacer.Replace(text); strings.ContainsAny(text, "=@") {
			text = embeddedSecret().ReplaceAllString(text, "${1}${3}"+hidden+"${2}")
		}
		return text
	}
}
