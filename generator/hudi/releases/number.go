package releases

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Number is any release of Hudi, by its three numbers. It is zero where none shows.
type Number [3]int

var bundleName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`hudi-[^/:]*bundle(?:_[^/:-]*)?[-:](\d+\.\d+\.\d+)`)
})

// OfBundle reads the release in a jar's name or a Maven coordinate, if that is of one of Hudi's bundles.
func OfBundle(jar string) (n Number) {
	if match := bundleName().FindStringSubmatch(jar); match != nil {
		_, _ = fmt.Sscanf(match[1], "%d.%d.%d", &n[0], &n[1], &n[2]) // digits alone
	}
	return n
}

// Known reports whether the number shows.
func (n Number) Known() bool { return n != Number{} }

// Before reports whether it is of an older release than the other.
func (n Number) Before(other Number) bool { return slices.Compare(n[:], other[:]) < 0 }

// Line leaves out the last of the three, as in 1.0.
func (n Number) Line() string { return fmt.Sprintf("%d.%d", n[0], n[1]) }

func (n Number) String() string { return fmt.Sprintf("%s.%d", n.Line(), n[2]) }

// Nearest gives the table's release of the same line. Failing that, it gives the oldest for a number before 1.0, and else the latest.
func (n Number) Nearest() Release {
	return table[first(func(r Release) bool { return n[0] == 0 || strings.HasPrefix(string(r.Name), n.Line()+".") })]
}
