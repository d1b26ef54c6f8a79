package questionnaire

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// Bytes is a size.
type Bytes int64

// The units of size are binary.
const (
	KB Bytes = 1 << (10 * (iota + 1))
	MB
	GB
	TB
	PB
)

var sizeUnits = []struct {
	size  Bytes
	name  string
	spelt string
}{{PB, "PB", "peta"}, {TB, "TB", "tera"}, {GB, "GB", "giga"}, {MB, "MB", "mega"}, {KB, "KB", "kilo"}}

// String gives the size for people, rounded to one decimal: 2TB, 1.5GB, 400 bytes.
func (b Bytes) String() string {
	for _, u := range sizeUnits {
		if b >= u.size {
			return decimals(float64(b)/float64(u.size), 1) + u.name
		}
	}
	if b == 1 {
		return "1 byte"
	}
	return strconv.FormatInt(int64(b), 10) + " bytes"
}

// exact gives the size in the largest unit from which parseBytes reads it back.
func (b Bytes) exact() string {
	for _, u := range sizeUnits {
		if b < u.size {
			continue
		}
		if b%u.size == 0 {
			return strconv.FormatInt(int64(b/u.size), 10) + u.name
		}
		text := decimals(float64(b)/float64(u.size), 3) + u.name
		if back, err := parseBytes(text); err == nil && back == b {
			return text
		}
	}
	return strconv.FormatInt(int64(b), 10) + " bytes"
}

func decimals(f float64, places int) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(f, 'f', places, 64), "0"), ".")
}

// parseBytes reads a size; a bare number is bytes.
func parseBytes(text string) (Bytes, error) {
	number, unit, err := quantity(text, "a size")
	if err != nil {
		return 0, err
	}
	var size Bytes
	if unit == "" || unit == "b" || unit == "byte" || unit == "bytes" {
		size = 1
	}
	for _, u := range sizeUnits {
		switch letter := u.spelt[:1]; unit {
		case letter, letter + "b", letter + "i", letter + "ib", u.spelt + "byte", u.spelt + "bytes", u.spelt[:2] + "bibyte", u.spelt[:2] + "bibytes":
			size = u.size
		}
	}
	if size == 0 {
		return 0, fmt.Errorf("%q is not a unit of size", unit)
	}
	n, _, err := scaled(text, number, int64(size))
	return Bytes(n), err
}

// Count is a number of things.
type Count int64

var countUnits = map[string]int64{
	"": 1, "k": 1e3, "thousand": 1e3, "m": 1e6, "mn": 1e6, "mio": 1e6, "million": 1e6,
	"b": 1e9, "bn": 1e9, "billion": 1e9, "t": 1e12, "trillion": 1e12,
}

// String gives the exact count in a short form: 4B, 1.5M, 1,095.
func (c Count) String() string {
	for _, name := range []string{"t", "b", "m"} {
		if unit := Count(countUnits[name]); c >= unit && c%(unit/100) == 0 {
			return decimals(float64(c/(unit/100))/100, 2) + strings.ToUpper(name)
		}
	}
	digits := strconv.FormatInt(int64(c), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// parsePositiveCount reads a count above zero, such as 40B, 200M, 1_000_000 or 1,000,000.
func parsePositiveCount(text string) (Count, error) { return positive(parseCount)(text) }

func parseCount(text string) (Count, error) {
	number, unit, err := quantity(text, "a count")
	if err != nil {
		return 0, err
	}
	factor, ok := countUnits[unit]
	if !ok {
		return 0, fmt.Errorf("%q is not a unit of a count: use K, M, B or T", unit)
	}
	n, whole, err := scaled(text, number, factor)
	if err == nil && !whole {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return Count(n), err
}

// positive makes a parser refuse zero.
func positive[T ~int64](parse func(string) (T, error)) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := parse(text)
		if err == nil && n == 0 {
			return 0, fmt.Errorf("%q must be more than zero", text)
		}
		return n, err
	}
}

// A comma or a space is read only between groups of three digits, or of two as in India, since 1,5 may mean one and a half.
var (
	quantityForm = regexp.MustCompile(`^\+?((?:[1-9]\d{0,2}(?:[, '’]\d{3}){1,8}|[1-9]\d?(?:,\d\d){1,8},\d{3}|\d[\d_]{0,30})(?:\.\d{1,20})?|\.\d{1,20})(e\+?\d{1,2})?\s*([a-z]{0,20})$`)
	// pointedForm has points where much of the world separates thousands.
	pointedForm = regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3}){1,8})\s*([a-z]{0,20})$`)
)

// twoWayForm is a size or a count that is a thousand times more in one country than in another. 1.125TB is not: we write sizes so.
var twoWayForm = regexp.MustCompile(`(?i)^\+?[1-9]\d{0,2}(?:\.\d\d0|,\d{3})[\s\pZ]*(?:b|[kmgtp]i?b?|[a-z]{4}bytes?|thousand|[a-z]+illion|mio|[mb]n)$`)

// TwoWays says why such an amount is ambiguous, and TwoWaysFix what to do.
const (
	TwoWays    = "is ambiguous: its mark may separate thousands or decimals"
	TwoWaysFix = "write its number like 2500 or 2.5, with no mark between thousands and no zero at the end of the decimals"
)

// longestQuantity spares the patterns a text that is plainly something else.
const longestQuantity = 200

// quantity splits a text into its number and its unit, in lower case.
func quantity(text, what string) (number *big.Rat, unit string, err error) {
	if len(text) > longestQuantity {
		return nil, "", fmt.Errorf("%.40q is not %s", text, what)
	}
	tidy := strings.ToLower(strings.Join(strings.Fields(text), " "))
	switch m := pointedForm.FindStringSubmatch(tidy); {
	case m == nil:
	case strings.Count(tidy, ".") > 1:
		tidy = strings.ReplaceAll(tidy, ".", "")
	case m[2] == "" || strings.HasPrefix(m[2], "byte"): // no fraction makes sense here, unlike in 1.125TB
		return nil, "", fmt.Errorf("%.40q is ambiguous: a point marks decimals, and a comma separates thousands", text)
	}
	if m := quantityForm.FindStringSubmatch(tidy); m != nil {
		if number, ok := new(big.Rat).SetString(ungrouped.Replace(m[1] + m[2])); ok {
			return number, m[3], nil
		}
	}
	switch {
	case strings.HasPrefix(tidy, "-"):
		return nil, "", fmt.Errorf("%.40q is negative", text)
	case quantityForm.MatchString(strings.Replace(tidy, ",", ".", 1)):
		return nil, "", fmt.Errorf("%.40q is ambiguous: a comma separates thousands, and a point marks decimals", text)
	}
	return nil, "", fmt.Errorf("%.40q is not %s", text, what)
}

// scaled multiplies exactly and rounds down; whole says that nothing was lost.
func scaled(text string, number *big.Rat, factor int64) (n int64, whole bool, err error) {
	product := new(big.Rat).Mul(number, big.NewRat(factor, 1))
	floor := new(big.Int).Quo(product.Num(), product.Denom())
	if !floor.IsInt64() {
		return 0, false, fmt.Errorf("%.40q is too large", text)
	}
	return floor.Int64(), product.IsInt(), nil
}

var ungrouped = strings.NewReplacer(",", "", "_", "", " ", "", "'", "", "’", "")
