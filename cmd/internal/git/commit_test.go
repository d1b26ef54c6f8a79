package git

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIdentity(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sandbox) {
		s.write(".git/work.inc", "[user]\nname = At Work\nemail = work@example.com\n")
		s.git("config", "includeIf.gitdir:"+s.root+"/.path", "work.inc")
		t.Setenv("GIT_AUTHOR_NAME", "Ann O'Nym")
		t.Setenv("GIT_AUTHOR_DATE", "2026-01-02T03:04:05-03:30")
		s.assertCommits(newDir, s.commit)
		assert.Equal(t, "Ann O'Nym <work@example.com> 2026-01-02T03:04:05-03:30, At Work <work@example.com>",
			s.git("log", "-1", "--format=%an <%ae> %aI, %cn <%ce>"))
	})
}

func TestBothWaysMakeTheSameCommit(t *testing.T) {
	t.Setenv("GIT_AUTHOR_DATE", "2026-01-02T03:04:05+05:45")
	t.Setenv("GIT_COMMITTER_DATE", "2026-01-02T03:04:05Z")
	var hashes []string
	bothWays(t, func(t *testing.T, s *sandbox) {
		hash, err := s.commit()
		require.NoError(t, err)
		hashes = append(hashes, hash)
	})
	require.Len(t, hashes, 2)
	assert.Equal(t, hashes[0], hashes[1])
}

func TestSigning(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sandbox) {
		s.signer("exit 2")
		require.ErrorContains(t, s.assertFails(s.commit), "sign")

		s.signer("")
		s.assertCommits(newDir, s.commit)
		assert.Contains(t, s.git("cat-file", "commit", "HEAD"), "\ngpgsig -----BEGIN PGP SIGNATURE-----")
	})
}

func TestHooksSeeTheBranchAndOurFilesAlone(t *testing.T) {
	s := cleanRepo(t).soil()
	s.git("config", "core.hooksPath", "tools/hooks")
	s.script("tools/hooks/commit-msg", "exit 1")
	require.ErrorContains(t, s.assertFails(s.commit), "git made no commit")

	s.script("tools/hooks/commit-msg", "{ git branch --show-current; git diff --cached --name-only | cut -d/ -f1,2 | uniq; } >.git/seen")
	s.assertCommits(newDir, s.commit)
	assert.Equal(t, branch+"\n"+newDir+"\n", s.read(".git/seen"))
}

func TestAHookMayReformatOurFiles(t *testing.T) {
	s := cleanRepo(t)
	s.hook("pre-commit", "echo tidy >"+newDir+"/README.md; git add "+newDir+"/README.md")
	_, err := s.commit()
	require.NoError(t, err)
	assert.Equal(t, "tidy", s.git("show", "HEAD:"+newDir+"/README.md"))
	assert.Empty(t, s.git("status", "--porcelain"))
}

func TestAHookMayNotCommitOtherWork(t *testing.T) {
	s := cleanRepo(t).soil()
	s.hook("pre-commit", "git add src/unstaged")
	assertRefusal(t, s.assertFails(s.commit), "a commit hook added src/unstaged")
}

func TestAPostCheckoutHookHasNoVeto(t *testing.T) {
	s := cleanRepo(t).soil()
	s.hook("post-checkout", "exit 1")
	s.assertCommits(newDir, s.commit)
}

func TestCancelling(t *testing.T) {
	// The script says that it has started, then waits for git to die.
	const stall = `touch .git/started; exec >/dev/null 2>&1; while kill -0 $PPID; do sleep 0.05; done`
	for _, during := range []string{"signing", "pre-commit", "post-commit", "post-checkout"} {
		t.Run(during, func(t *testing.T) {
			s := cleanRepo(t).soil()
			if during == "signing" {
				s.signer(stall)
			} else {
				s.hook(during, stall)
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				for ctx.Err() == nil {
					if _, err := os.Stat(s.path(".git/started")); err == nil {
						cancel()
					}
					time.Sleep(5 * time.Millisecond)
				}
			}()
			err := s.assertFails(func() (string, error) {
				return s.open().CommitNew(ctx, branch, s.path("brand/new/orders"), pipeline, message)
			})
			require.ErrorIs(t, err, context.Canceled)
		})
	}
}

// Signing comes between the checks and the claims, so the signer can play another process.
func TestALostRaceSparesTheWinner(t *testing.T) {
	t.Run("for the branch", func(t *testing.T) {
		s := cleanRepo(t).soil()
		before := s.work()
		s.signer("git branch " + branch)
		_, err := s.commit()
		assertRefusal(t, err, "the branch "+branch+" already exists")
		assert.Equal(t, s.git("rev-parse", "HEAD"), s.git("rev-parse", branch))
		assert.Equal(t, before, s.work())
	})
	t.Run("for the directory", func(t *testing.T) {
		s := cleanRepo(t).soil()
		s.signer("mkdir " + newDir + "; echo mine >" + newDir + "/README.md")
		_, err := s.commit()
		assertRefusal(t, err, newDir+" already exists")
		assert.Equal(t, "mine\n", s.read(newDir+"/README.md"))
		assert.Equal(t, "* main", s.git("branch"))
	})
}

// atOnce starts a run for each directory, all together.
func atOnce(s *sandbox, branches, dirs []string) ([]string, []error) {
	hashes, errs := make([]string, len(dirs)), make([]error, len(dirs))
	var runs sync.WaitGroup
	start := make(chan struct{})
	for i, dir := range dirs {
		r := s.open()
		runs.Go(func() {
			<-start
			hashes[i], errs[i] = r.CommitNew(s.Context(), branches[i], s.path(dir), pipeline, message)
		})
	}
	close(start)
	runs.Wait()
	return hashes, errs
}

func TestTwoRunsAtOnce(t *testing.T) {
	dirs := []string{"pipelines/a", "pipelines/b"}
	t.Run("one branch", func(t *testing.T) {
		bothWays(t, func(t *testing.T, s *sandbox) {
			before := s.work(dirs...)
			hashes, errs := atOnce(s, []string{branch, branch}, dirs)
			winner := 0
			if errs[0] != nil {
				winner = 1
			}
			require.NoError(t, errs[winner])
			assertRefusal(t, errs[1-winner], "already exists")
			assert.Equal(t, hashes[winner], s.git("rev-parse", branch))
			s.assertAdds(branch, dirs[winner])
			assert.NoDirExists(t, s.path(dirs[1-winner]))
			assert.Equal(t, before, s.work(dirs...))
			s.git("fsck", "--strict")
		})
	})
	t.Run("two branches", func(t *testing.T) {
		bothWays(t, func(t *testing.T, s *sandbox) {
			before, branches := s.work(dirs...), []string{"hudigen/a", "hudigen/b"}
			hashes, errs := atOnce(s, branches, dirs)
			for i, dir := range dirs {
				require.NoError(t, errs[i])
				assert.Equal(t, hashes[i], s.git("rev-parse", branches[i]))
				s.assertAdds(hashes[i], dir)
			}
			assert.Equal(t, before, s.work(dirs...))
			s.git("fsck", "--strict")
		})
	})
}

func TestBadFiles(t *testing.T) {
	s := cleanRepo(t)
	for want, files := range map[string][]File{
		"no files":                    nil,
		`"../x" is not a path`:        {{Path: "../x"}},
		`"a/.GIT/x" is not a path`:    {{Path: "a/.GIT/x"}},
		"a is given twice":            {{Path: "a"}, {Path: "a"}},
		"both a file and a directory": {{Path: "a/b/c"}, {Path: "a"}},
	} {
		err := s.assertFails(func() (string, error) { return s.open().CommitNew(t.Context(), branch, s.path(newDir), files, message) })
		require.ErrorContains(t, err, want)
	}
}

// BenchmarkLargeRepository sets CommitNew beside the three commands that a person would type.
func BenchmarkLargeRepository(b *testing.B) {
	s := emptyRepo(b)
	for i := range 50_000 {
		s.write(fmt.Sprintf("src/%d/%d", i/100, i), fmt.Sprintln(i%100))
	}
	s.git("add", ".")
	s.git("commit", "--quiet", "-m", "Start")
	s.git("gc", "--quiet")
	r, runs := s.open(), 0
	fresh := func() string { runs++; return fmt.Sprint("pipelines/", runs) }

	b.Run("CommitNew", func(b *testing.B) {
		for b.Loop() {
			dir := fresh()
			_, err := r.CommitNew(b.Context(), dir, s.path(dir), pipeline, message)
			require.NoError(b, err)
		}
	})
	b.Run("git", func(b *testing.B) {
		for b.Loop() {
			dir := fresh()
			for _, f := range pipeline {
				s.write(dir+"/"+f.Path, string(f.Data))
			}
			s.git("switch", "--create", dir)
			s.git("add", dir)
			s.git("commit", "--only", "-m", message, "--", dir)
		}
	})
}
