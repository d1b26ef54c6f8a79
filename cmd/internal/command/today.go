package command

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

// lastEpoch is the last second of the year 9999, after which a date has no YYYY-MM-DD form.
const lastEpoch = 253402300799

// Today is the local date, unless SOURCE_DATE_EPOCH fixes one.
func Today() (string, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Now().Format(time.DateOnly), nil
	}
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil || seconds < 0 || seconds > lastEpoch {
		return "", Misuse(fmt.Sprintf("SOURCE_DATE_EPOCH is %.40q, which is not a time", epoch), "give the seconds since 1970, or unset it")
	}
	return time.Unix(seconds, 0).UTC().Format(time.DateOnly), nil
}
