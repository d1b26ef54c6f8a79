package catalogue

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

var (
	className = regexp.MustCompile(`^[\pL_$][\pL\d_$]*(\.[\pL_$][\pL\d_$]*)*$`)
	// decimal is what Java's Double.parseDouble reads, less its hexadecimal and non-finite forms.
	decimal  = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?[dDfF]?$`)
	byteSize = regexp.MustCompile(`(?i)^(\d+(?:\.\d+)?) ?([kmgt])(?:i?b)?$`)
	// inBytes matches the names of keys that count bytes. Hudi does not declare units.
	inBytes = regexp.MustCompile(`(bytes|(file|block|page|stripe|buffer|filegroup|max)\.size|size\.(threshold|estimate)|file\.limit|reader\.memory)$`)
)

// Check reports whether Hudi can read value for this key. The error names the
// key and the fix. Choices match in any case, since Hudi folds the case of many.
func (e Entry) Check(value string) error {
	// An empty default is Hudi's way to say "not set", whatever the type.
	if value == "" && e.HasDefault && e.Default == "" {
		return nil
	}
	if len(e.Values) > 0 {
		return e.checkChoice(value)
	}
	switch e.Type {
	case Bool:
		if !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false") {
			return fmt.Errorf("%s takes true or false, not %q", e.Name, value)
		}
	case Int:
		return e.checkWhole(value, 32)
	case Long:
		return e.checkWhole(value, 64)
	case Double:
		if !decimal.MatchString(value) {
			return fmt.Errorf("%s takes a plain number such as 0.5, not %q", e.Name, value)
		}
	case Class:
		for class := range strings.SplitSeq(value, ",") {
			if value != "" && !className.MatchString(strings.TrimSpace(class)) {
				return fmt.Errorf("%s takes the full name of a Java class, such as com.example.MyClass, not %q", e.Name, value)
			}
		}
	case String:
	}
	return nil
}

func (e Entry) checkChoice(value string) error {
	nearest, least := "", min(maxSlips, len(value)/3)+1
	for _, choice := range e.Values {
		d := levenshtein.ComputeDistance(strings.ToLower(value), strings.ToLower(choice))
		if d == 0 {
			return nil
		}
		if d < least {
			nearest, least = choice, d
		}
	}
	if nearest != "" {
		return fmt.Errorf("%s has no choice %q: did you mean %s?", e.Name, value, nearest)
	}
	return fmt.Errorf("%s has no choice %q: write one of %s", e.Name, value, strings.Join(e.Values, ", "))
}

func (e Entry) checkWhole(value string, bits int) error {
	_, err := strconv.ParseInt(value, 10, bits)
	if err == nil {
		return nil
	}
	if errors.Is(err, strconv.ErrRange) {
		most := int64(math.MaxInt64) >> (64 - bits)
		return fmt.Errorf("%s cannot hold %s: write a number from %d to %d", e.Name, value, -most-1, most)
	}
	// Flink's own options count most sizes in megabytes.
	if size := byteSize.FindStringSubmatch(value); size != nil && e.Scope != Flink && inBytes.MatchString(e.Name) {
		return fmt.Errorf("%s takes a number of bytes with no unit, not %q: write %s", e.Name, value, toBytes(size[1], size[2]))
	}
	if e.HasDefault {
		return fmt.Errorf("%s takes a whole number in digits alone, not %q (the default is %s)", e.Name, value, e.Default)
	}
	return fmt.Errorf("%s takes a whole number in digits alone, not %q", e.Name, value)
}

// toBytes counts in powers of 1024, as Hudi's defaults do. amount is a decimal number.
func toBytes(amount, unit string) string {
	n, _ := new(big.Rat).SetString(amount)
	shift := 10 * (1 + strings.Index("kmgt", strings.ToLower(unit)))
	return n.Mul(n, big.NewRat(1<<shift, 1)).FloatString(0)
}
