package git

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"syscall"

	"example.com/hudigen/generator/shell"
)

// Push sends the one branch to the branch of the same name, never by force,
// whatever git is set to send along. It returns the links in the server's reply:
// most forges answer with one that opens a pull request.
func (r *Repo) Push(ctx context.Context, m Remote, branch string) (links []string, err error) {
	settings, err := r.config(ctx)
	if err != nil {
		return nil, err
	}
	args := []string{"-c", "remote." + m.Name + ".mirror=false", "push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no"}
	if settings["branch."+branch+".merge"] == "" {
		args = append(args, "--set-upstream")
	}
	// command.run drops the standard error of a run that succeeds, and the server speaks there.
	cmd := exec.CommandContext(ctx, "git", append(args, "--", m.Name, heads+branch+":"+heads+branch)...)
	cmd.Dir, cmd.WaitDelay = r.root, gracePeriod
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	out, err := cmd.CombinedOutput()
	said := withoutPasswords(strings.TrimSpace(string(out)))
	switch {
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
		for _, match := range serverLink.FindAllStringSubmatch(said, -1) {
			links = append(links, match[1])
		}
		return links, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("git push: %w", ctx.Err())
	case behind.MatchString(said):
		return nil, fmt.Errorf("%s on %s has commits that yours lacks, and hudigen never pushes by force. Fix: take them in with `git pull --rebase %s %s`, and run `hudigen pr` again",
			branch, m.Name, shell.Word(m.Name), shell.Word(branch))
	}
	return nil, fmt.Errorf("the push of %s to %s failed: %w\n%s", branch, m.Name, err, strings.TrimSuffix(said, "\nDone"))
}

var (
	serverLink = regexp.MustCompile(`(?m)^remote:.*?(https?://\S+)`)
	// behind matches the porcelain report, which is not translated.
	behind = regexp.MustCompile(`\[rejected\] \((?:fetch first|non-fast-forward)\)`)
)
