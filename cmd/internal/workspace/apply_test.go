package workspace

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// faulty is a disk whose call number `at` fails for want of space. If killed
// is set no later call does anything either, as the process would be gone.
type faulty struct {
	rooted
	at, calls int
	killed    bool
}

func (f *faulty) do(call func() error) error {
	if f.calls++; f.calls == f.at || f.killed && f.calls > f.at {
		return syscall.ENOSPC
	}
	return call()
}

func (f *faulty) MkdirAll(name string, perm fs.FileMode) error {
	return f.do(func() error { return f.rooted.MkdirAll(name, perm) })
}

func (f *faulty) Put(name string, file generator.File) error {
	if f.calls+1 == f.at {
		file.Data = file.Data[:len(file.Data)/2]
		_ = f.rooted.Put(name, file)
	}
	return f.do(func() error { return f.rooted.Put(name, file) })
}

func (f *faulty) Rename(from, to string) error {
	return f.do(func() error { return f.rooted.Rename(from, to) })
}

func (f *faulty) Remove(name string) error {
	return f.do(func() error { return f.rooted.Remove(name) })
}

func (f *faulty) RemoveAll(name string) error {
	return f.do(func() error { return f.rooted.RemoveAll(name) })
}

// lived returns a pipeline with a comment in its answers, a tick and a file of the team's.
func lived(t *testing.T) *Pipeline {
	t.Helper()
	data, err := q.Example("students")
	require.NoError(t, err)
	result, err := generator.Derive(q.Parse("students", append(data, "name: students\n"...)))
	require.NoError(t, err)
	files, err := result.Render()
	require.NoError(t, err)
	for i, file := range files {
		switch file.Path {
		case generator.AnswersPath:
			files[i].Data = append(files[i].Data, "# ours\n"...)
		case "docs/launch.md":
			files[i].Data = []byte(strings.ReplaceAll(string(file.Data), "- [ ]", "- [x]"))
		}
	}
	p := &Pipeline{Dir: filepath.Join(t.TempDir(), "students")}
	require.NoError(t, Create(t.Context(), p.Dir, append(files, generator.File{Path: "docs/ours.md", Data: []byte("ours")})))
	return p
}

// plan is a run that changes the answers, allows a rewrite, and adds, replaces and removes files.
func plan(t *testing.T, p *Pipeline) []generator.Step {
	t.Helper()
	stored, err := p.Read(generator.AnswersPath)
	require.NoError(t, err)
	answers, err := q.Parse(stored.Path, stored.Data)
	require.NoError(t, err)
	require.NoError(t, answers.Set(q.KeyTableName, "pupils"))
	require.NoError(t, answers.Set(q.KeyIngestStyle, "code"))
	lock, err := p.Lock()
	require.NoError(t, err)
	planned, err := generator.Regen(generator.RegenInput{Answers: answers, Stored: answers, Lock: lock, Dir: p, Reason: "A better name."})
	require.NoError(t, err)
	require.Empty(t, planned.Refusals.Edits, "no file is taken for a hand edit")
	steps := planned.Steps
	text, err := answers.Update(stored.Path, stored.Data)
	require.NoError(t, err)
	if string(text) == string(stored.Data) {
		return steps
	}
	return slices.Insert(steps, 0, generator.Step{File: generator.File{Path: stored.Path, Data: text}, Found: stored})
}

func contents(t *testing.T, p *Pipeline) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(p.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(p.Path(path))
		files[path] = string(data)
		return err
	}))
	return files
}

func applyOn(t *testing.T, p *Pipeline, d *faulty) error {
	t.Helper()
	root, err := os.OpenRoot(p.Dir)
	require.NoError(t, err)
	defer func() { _ = root.Close() }()
	d.rooted = rooted{root}
	return p.apply(t.Context(), d, plan(t, p))
}

func TestStoppedAtAnyCallASecondRunFinishes(t *testing.T) {
	whole, sound := lived(t), &faulty{}
	before := contents(t, whole)
	require.NoError(t, applyOn(t, whole, sound))
	after := contents(t, whole)
	require.NotContains(t, after, "docs/adr/hudi-students.md")
	require.Contains(t, after, "job/main.py")
	require.Contains(t, after["docs/launch.md"], "- [x]")
	require.Contains(t, after[generator.AnswersPath], "# ours")

	for _, killed := range []bool{false, true} {
		for at := 1; at <= sound.calls; at++ {
			p := lived(t)
			err := applyOn(t, p, &faulty{at: at, killed: killed})
			found := contents(t, p)
			for path, text := range found {
				if !strings.HasPrefix(path, stagePrefix) {
					require.Contains(t, []string{before[path], after[path]}, text, "%s is whole after call %d", path, at)
				}
			}
			if found[generator.LockPath] == before[generator.LockPath] {
				require.ErrorIs(t, err, syscall.ENOSPC, at)
				if !killed && strings.Contains(err.Error(), "Nothing in") {
					require.Equal(t, before, found, at)
				}
			}
			require.NoError(t, p.Apply(t.Context(), plan(t, p)))
			require.Equal(t, after, contents(t, p), "stopped at call %d", at)
		}
	}
}

func TestAnInterruptChangesNothing(t *testing.T) {
	p := lived(t)
	before := contents(t, p)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, p.Apply(ctx, plan(t, p)), context.Canceled)
	assert.Equal(t, before, contents(t, p))
}

func TestAnEditMadeMeanwhileIsKept(t *testing.T) {
	p := lived(t)
	steps := plan(t, p)
	require.NoError(t, os.WriteFile(p.Path("README.md"), []byte("just now"), 0o644))
	before := contents(t, p)
	require.ErrorContains(t, p.Apply(t.Context(), steps), "something else changed")
	assert.Equal(t, before, contents(t, p))
}

func TestPermissionsStay(t *testing.T) {
	p := lived(t)
	require.NoError(t, os.Chmod(p.Path(generator.AnswersPath), 0o600))
	require.NoError(t, os.Chmod(p.Path("bin/submit.sh"), 0o640))
	require.NoError(t, p.Apply(t.Context(), plan(t, p)))
	for path, want := range map[string]fs.FileMode{generator.AnswersPath: 0o600, "bin/submit.sh": 0o750} {
		info, err := os.Stat(p.Path(path))
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode(), path)
	}
}
