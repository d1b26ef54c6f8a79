package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
)

// start looks for a launcher among the words, so that sudo, nohup, docker exec and the like need no list.
func (sh *shell) start(args []config.Value, stdin source) {
	if slices.Contains(harmless, args[0].Text) {
		return
	}
	for i, arg := range args {
		program, rest := launcher(arg.Text), args[i+1:]
		switch {
		case strings.Contains(arg.Text, " --") && strings.Contains(arg.Text, "spark-") && i > 0: // as for ssh, eval or bash -c
			sh.source(source{text: arg.Text, at: arg.At})
			return
		case program == "" && arg.Text == "--class" && len(rest) > 0 && isStreamer(rest[0].Text): // under a platform's own tool
			l := sh.parseLaunch(sparkSubmit, args[0].At, args[i:])
			l.engine.Gaps = append(l.engine.Gaps, config.Gap{What: "what " + args[0].Text + " adds to the command", At: args[0].At})
			sh.started = append(sh.started, sh.launched(sparkSubmit, l)...)
			return
		case program == "" || len(rest) > 0 && launcher(rest[0].Text) != "":
			continue
		}
		l := sh.parseLaunch(program, args[0].At, rest)
		if stdin.text != "" {
			l.scripts = append(l.scripts, stdin)
		}
		if program == flinkClient && len(l.scripts) == 0 {
			sh.flink = l
		} else if sh.spend(100) {
			sh.started = append(sh.started, sh.launched(program, l)...)
		}
		return
	}
	sh.noteLoose(args)
}

// noteLoose keeps the settings among some words, in case no command turns out to take them.
func (sh *shell) noteLoose(args []config.Value) {
	for i := 1; i < len(args); i++ {
		key, text, ok := strings.Cut(args[i].Text, "=")
		if route := map[string]config.Route{"--hoodie-conf": config.HoodieConf, "--conf": config.EngineConf}[args[i-1].Text]; ok && route != "" && !isOpen(key) {
			value := reworded(args[i], strings.Trim(text, `"',`))
			value.At = args[i-1].At
			sh.loose = append(sh.loose, config.Setting{Key: strings.TrimSpace(key), Value: value, Route: route})
		}
	}
}

func (sh *shell) mention(args []config.Value) {
	for _, arg := range args {
		kind := formOf(arg.Text)
		if (kind == sqlForm || kind == propertiesForm) && !slices.ContainsFunc(sh.mentioned, func(v config.Value) bool { return v.Text == arg.Text }) {
			sh.mentioned = append(sh.mentioned, arg)
		}
	}
}

// finishFlink deals with a script that builds the client's SQL from a template: the SQL files that it reads are the
// job, and its properties files and settings fill the blank in the options of Hudi's table.
func (sh *shell) finishFlink() {
	if sh.flink == nil {
		return
	}
	var options []config.Setting
	for _, file := range sh.mentioned {
		if s, ok := sh.open(file); ok && formOf(file.Text) == sqlForm {
			sh.flink.scripts = append(sh.flink.scripts, s)
		} else if ok {
			options = append(options, javaProperties(s, config.TableOption)...)
		}
	}
	if len(options) > 0 {
		for _, s := range sh.loose {
			if s.Route == config.TableOption && !strings.HasPrefix(s.Key, "scan.") && !strings.HasPrefix(s.Key, "properties.") { // those are Kafka's
				options = append(options, s)
			}
		}
	}
	isBlank := func(gap config.Gap) bool { return strings.HasPrefix(gap.What, optionsBlank) }
	for _, job := range sh.launched(flinkClient, sh.flink) {
		if job.Role == config.Flink && len(options) > 0 && slices.ContainsFunc(job.Gaps, isBlank) {
			job.Settings = append(job.Settings, options...)
			job.Gaps = slices.DeleteFunc(job.Gaps, func(gap config.Gap) bool { return isBlank(gap) || strings.HasSuffix(gap.What, ".sql") })
		}
		sh.started = append(sh.started, job)
	}
	sh.loose = append(sh.loose, options...)
}
