package review

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
)

// Two comments enclose our part of a pull request. The second lists a digest of
// the title and of each line that we wrote, so that the next run can tell them
// from what people have added. Pull requests outlive releases: keep this form.
const (
	beginMark = "<!-- hudigen:begin -->"
	endOpen   = "<!-- hudigen:end "
	endClose  = " -->"
	// digestBytes makes it a one in a hundred thousand chance that a person's line passes for one of ours.
	digestBytes = 3
)

var (
	// A mark counts only at the start of a line, where no text of a user's is ever put.
	ourPart = regexp.MustCompile(`(?sm)\A(.*)^` + beginMark + `(.*?)^` + endOpen + `([0-9a-f]+)` + endClose)
	ticked  = regexp.MustCompile(`^- \[[xX]\] `)
)

const emptyBox = "- [ ] "

// Text is a pull request's title, and its body in Markdown.
type Text struct{ Title, Body string }

// Over gives what a pull request should say that now says old, which is empty
// for a new one. What people have added stays, and so does a title that they
// have changed. A tick stays while its line does.
func (t Text) Over(old Text) Text {
	fresh := strings.Split(t.Body, "\n")
	digests := digest(t.Title)
	for _, line := range fresh {
		if line != "" {
			digests += digest(line)
		}
	}
	// A browser's form sends CRLF.
	body := strings.ReplaceAll(old.Body, "\r\n", "\n")
	before, after, title := "", "", t.Title
	if parts := ourPart.FindStringSubmatch(body); parts != nil {
		before, after = parts[1], body[len(parts[0]):]
		fresh = weave(fresh, strings.Split(parts[2], "\n"), parts[3])
		if !strings.HasPrefix(parts[3], digest(old.Title)) {
			title = old.Title
		}
	} else if old.Title != "" { // a person opened it
		title = old.Title
		if before = strings.TrimRight(body, "\n"); before != "" {
			before += "\n\n"
		}
	}
	merged := before + beginMark + "\n\n" + strings.Trim(strings.Join(fresh, "\n"), "\n") + "\n\n" + endOpen + digests + endClose + after
	if merged == body {
		merged = old.Body
	}
	return Text{title, merged}
}

func digest(line string) string {
	sum := sha256.Sum256([]byte(line))
	return hex.EncodeToString(sum[:digestBytes])
}

func unticked(line string) string {
	return ticked.ReplaceAllString(strings.TrimRight(line, " \t"), emptyBox)
}

// place tells a line from its twin under another pipeline or heading.
type place struct{ pipeline, section, line string }

func (p place) next(line string) place {
	switch {
	case strings.HasPrefix(line, "## "):
		return place{line, "", line}
	case strings.HasPrefix(line, "### "):
		return place{p.pipeline, line, line}
	}
	return place{p.pipeline, p.section, line}
}

// loom lays people's changes to the old lines over the fresh ones.
type loom struct {
	fresh  []string
	places []place
	// added holds people's lines by the fresh line that they follow; -1 is the top.
	added map[int][]string
}

func weave(fresh, old []string, digests string) []string {
	l := loom{fresh: slices.Clone(fresh), added: map[int][]string{}}
	var at place
	for _, line := range fresh {
		at = at.next(line)
		l.places = append(l.places, at)
	}
	ours := map[string]int{}
	for rest := digests; len(rest) >= 2*digestBytes; rest = rest[2*digestBytes:] {
		ours[rest[:2*digestBytes]]++
	}

	at = place{}
	anchor := -1
	var theirs []string
	for _, line := range old {
		plain := unticked(line)
		if ours[digest(plain)] == 0 {
			plain = l.remarkedOn(at, plain, ours)
		}
		if plain == "" {
			theirs = append(theirs, line)
			continue
		}
		ours[digest(plain)]--
		l.add(anchor, theirs)
		at, theirs = at.next(plain), nil
		if i := slices.Index(l.places, at); i >= 0 {
			l.fresh[i], anchor = line, i
		} else {
			theirs = []string{""} // our line is gone, so what followed it stands alone
		}
	}
	l.add(anchor, theirs)

	woven := l.added[-1]
	for i, line := range l.fresh {
		woven = append(append(woven, line), l.added[i]...)
	}
	return woven
}

// remarkedOn gives the line of ours that a person has written on the end of, if it still stands.
func (l loom) remarkedOn(at place, line string, ours map[string]int) string {
	for _, p := range l.places {
		if p.line != "" && strings.HasPrefix(line, p.line) && ours[digest(p.line)] > 0 && p == at.next(p.line) {
			return p.line
		}
	}
	return ""
}

// add keeps the lines that people put after a line of ours.
func (l loom) add(anchor int, lines []string) {
	text := strings.TrimRight(strings.Join(lines, "\n"), " \t\n")
	switch {
	case text == "":
		return
	case anchor < 0:
		text = strings.TrimLeft(text, "\n") + "\n"
	case strings.HasPrefix(text, "\n"): // a paragraph of its own, which must not part a list or a table
		text = "\n" + strings.TrimLeft(text, "\n")
		for anchor+1 < len(l.places) && l.places[anchor+1].line != "" {
			anchor++
		}
	}
	l.added[anchor] = append(l.added[anchor], text)
}
