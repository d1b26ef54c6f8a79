package trial

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hudigen/generator/claims"
)

//go:embed driver.py
var driver string

// request is what driver.py takes; its Request says what the fields mean.
type request struct {
	Action       string            `json:"action"`
	View         string            `json:"view,omitempty"`
	Steps        []string          `json:"steps,omitempty"`
	After        []string          `json:"after,omitempty"`
	SourceFields []field           `json:"source_fields,omitempty"`
	TargetFields []field           `json:"target_fields,omitempty"`
	Source       string            `json:"source,omitempty"`
	Format       string            `json:"format,omitempty"`
	Streams      bool              `json:"streams,omitempty"`
	OfDatabase   bool              `json:"of_database,omitempty"`
	Table        string            `json:"table,omitempty"`
	Options      map[string]string `json:"options,omitempty"`
	File         string            `json:"file,omitempty"`
	Class        string            `json:"main_class,omitempty"`
	Args         []string          `json:"args,omitempty"`
}

// stopError says that the pipeline could not go on. Any other error is the machine's.
type stopError claims.Stop

func (e *stopError) Error() string { return e.Cause }

func stopf(format string, args ...any) error { return &stopError{Cause: fmt.Sprintf(format, args...)} }

// session is the one Spark of a trial.
type session struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
	log      string
}

// start starts Spark in home, with further settings that cannot undo the local ones.
func (e engine) start(ctx context.Context, home string, conf map[string]string) (*session, error) {
	env, err := e.furnish(home)
	if err != nil {
		return nil, err
	}
	command := func(confined bool) (*exec.Cmd, bool) {
		cmd := family(ctx, e.python, "driver.py")
		cmd.Dir, cmd.Env = home, env
		if confined = confined && confine(cmd); confined {
			cmd.Args = append(cmd.Args, "--own-network")
		}
		return cmd, confined
	}
	// With no input the driver ends at once, which shows whether this user may have a network of their own.
	probe, possible := command(true)
	s := &session{log: filepath.Join(home, "spark.log")}
	s.cmd, _ = command(possible && probe.Run() == nil)
	if err := s.launch(); err != nil {
		return nil, err
	}

	conf = maps.Clone(conf)
	maps.Copy(conf, localConf(home))
	if _, err := s.ask(request{Action: "start", Options: conf}); err != nil {
		s.close()
		return nil, fmt.Errorf("no Spark with Hudi could be started: %s\n%s\nFix: use Java 17, and a Spark bundle in HUDI_JARS that fits SPARK_HOME; or unset both",
			err.Error(), s.lastWords())
	}
	return s, nil
}

func (s *session) launch() error {
	log, err := os.Create(s.log)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }() // only the child writes to it
	s.cmd.Stderr = log
	if s.requests, err = s.cmd.StdinPipe(); err != nil {
		return err
	}
	replies, err := s.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	s.replies = json.NewDecoder(replies)
	return s.cmd.Start()
}

// ask has the driver do one thing. If that thing fails, the error is a stopError.
func (s *session) ask(r request) (claims.Rows, error) {
	var reply struct {
		claims.Rows
		Cause  string
		Absent bool
	}
	err := json.NewEncoder(s.requests).Encode(r)
	if err == nil {
		err = s.replies.Decode(&reply)
	}
	switch {
	case err != nil:
		return reply.Rows, fmt.Errorf("the Spark session ended: %w\n%s", err, s.lastWords())
	case reply.Cause != "":
		return reply.Rows, &stopError{Cause: reply.Cause, Absent: reply.Absent}
	}
	return reply.Rows, nil
}

func (s *session) logged() string {
	text, _ := os.ReadFile(s.log) // the log only adds to an error that is being reported
	return string(text)
}

// lastWords gives the end of the log, without the frames of stack traces.
func (s *session) lastWords() string {
	const enough = 6
	lines := slices.DeleteFunc(strings.Split(s.logged(), "\n"), func(line string) bool {
		return line == "" || line[0] == ' ' || line[0] == '\t'
	})
	return strings.Join(lines[max(0, len(lines)-enough):], "\n")
}

// close kills the session. All that it has written is about to be deleted.
func (s *session) close() {
	killFamily(s.cmd.Process.Pid)
	_ = s.cmd.Wait() // it reports the kill
}
