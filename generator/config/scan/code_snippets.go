package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/sqltext"
)

// noteSnippet keeps a string that is SQL about Hudi, in case nothing is seen to run it.
func (c *interpreter) noteSnippet(v *value) {
	if !c.foreign && len(c.snippets) < maxDepth && strings.Contains(v.text, "=") && (isHudiDDL(v.text) || strings.Contains(v.text, "'"+hudi.Prefix)) {
		c.snippets = append(c.snippets, source{text: v.text, at: v.at})
	}
}

// snippetSettings reads the options in such strings.
func (c *interpreter) snippetSettings() []config.Setting {
	var job config.Job
	for _, s := range c.snippets {
		t := slices.Concat(sqlStatements(s.text, s.at.Line)...)
		for i := 0; i+2 < len(t); i++ {
			if t[i].Class == sqltext.Constant && t[i+1].Is("=") && t[i+2].Class == sqltext.Constant && (i+3 == len(t) || t[i+3].Class == sqltext.Symbol) {
				set(&job, t[i].Value(), valueOf(t[i+2].Value(), config.Place{File: s.at.File, Line: t[i].Line}), config.TableOption)
			}
		}
	}
	return job.Settings
}
