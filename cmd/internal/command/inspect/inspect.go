// Package inspect is `hudigen inspect`.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/inspect"
)

type options struct {
	*ui.Streams
	target, env, html, nowText string
	json                       bool
	now                        time.Time // zero for the time of reading
	// unwritten names those of a database's tables that are not there, as one is not until its source has a row.
	unwritten []string
	// failures are the store's. They hide no table that could be read.
	failures []error
}

// document is what --json prints.
type document struct {
	Tables    []*inspect.Report `json:"tables"`
	Unwritten []string          `json:"unwritten,omitempty"`
}

// Command is `hudigen inspect`.
func Command(s *ui.Streams) command.Command {
	o := &options{Streams: s}
	return command.Command{
		Command: &cli.Command{
			Name: "inspect", ArgsUsage: "[PATH]",
			Usage: "Measure a live table, and hold it to its design",
			Description: "PATH is a pipeline's directory, by default this one: its table, at the TABLE_PATH of its env, is held to its record and lock.\n" +
				"Or it is a Hudi table, or a folder with tables below it, on disk, S3, GCS or Azure. Needs no Java, and never writes to a table.",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "env", Destination: &o.env, Usage: "Read the pipeline's env.`NAME` in place of env"},
				&cli.StringFlag{Name: "html", Destination: &o.html, TakesFile: true, Usage: "Also write the report to `FILE`, as one page with plots"},
				&cli.StringFlag{Name: "now", Destination: &o.nowText, Usage: "Judge ages as of `TIME`, such as 2030-01-31T08:00:00Z, as for a copy of a table"},
				&cli.BoolFlag{Name: "json", Destination: &o.json, Usage: "Print the report as one JSON document, and nothing else, on standard output"},
			},
			Action: func(c *cli.Context) error {
				if err := o.readCall(c); err != nil {
					return err
				}
				return o.run(c.Context)
			},
		},
		Examples: []string{"hudigen inspect orders-cdc", "hudigen inspect orders-cdc --env prod --html report.html", "hudigen inspect lake/sales"},
	}
}

func (o *options) readCall(c *cli.Context) (err error) {
	if o.target = c.Args().First(); c.NArg() == 0 {
		o.target = "."
	}
	for name, value := range map[string]string{"env": o.env, "html": o.html, "now": o.nowText} {
		if c.IsSet(name) && value == "" {
			return command.Misuse("--"+name+" is empty", "give it a value, or leave it out")
		}
	}
	if o.target == "" {
		return command.Misuse("the PATH is empty", "name a pipeline's directory or a table")
	}
	if o.nowText != "" {
		if o.now, err = time.Parse(time.RFC3339, o.nowText); err != nil {
			return command.Misuse(fmt.Sprintf("%.80q is no time with a zone", o.nowText), "write it like 2030-01-31T08:00:00Z")
		}
	}
	if o.html != "" && (isDir(o.html) || !isDir(filepath.Dir(o.html))) { // before the work, which may be long
		return command.Misuse("the page cannot be written to "+o.html, "name a file in a directory that exists")
	}
	if o.html != "" && inTable(o.html) {
		return command.Misuse(o.html+" is inside a Hudi table, and nothing is written there", "name a file outside it")
	}
	if c.NArg() > 1 { // which is not repeated, as a URL may hold a secret
		return command.Misuse("there is one argument too many", "give one PATH, and quote it if it has spaces")
	}
	return nil
}

// inTable reports whether a file, which need not exist, would be in a table's folder once links are followed.
func inTable(file string) bool {
	dir, _ := filepath.EvalSymlinks(filepath.Dir(wholePath(file))) // it is known to be there
	if target, err := filepath.EvalSymlinks(wholePath(file)); err == nil {
		dir = filepath.Dir(target)
	}
	for ; !isDir(filepath.Join(dir, ".hoodie")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (o *options) run(ctx context.Context) error {
	reports, err := o.inspect(ctx)
	if err != nil || reports == nil {
		return cmp.Or(err, errors.Join(o.failures...))
	}
	slices.SortStableFunc(reports, func(a, b *inspect.Report) int { return cmp.Compare(b.Grade(), a.Grade()) })
	if o.html != "" {
		page, err := inspect.Page(reports)
		if err != nil {
			return err
		}
		if err := os.WriteFile(o.html, page, 0o666); err != nil {
			return err
		}
	}
	if !o.json {
		printReports(o.Out, reports)
		if o.unwritten != nil {
			o.Out.Heading("Not written yet")
			o.Out.Item(ui.Plain, strings.Join(o.unwritten, ", "))
		}
	} else if err := o.Out.JSON(document{reports, o.unwritten}); err != nil {
		return err
	}
	if o.html != "" {
		o.Err.Message(ui.Strong, "wrote", o.html)
	}
	if o.failures != nil {
		return errors.Join(o.failures...)
	}
	if reports[0].Grade() == inspect.Failing {
		return command.ReportedError(command.ExitSubject)
	}
	return nil
}
