package settings

import (
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/sqltext"
)

// The schema files, within the pipeline's directory.
const (
	SourceSchemaPath = "conf/schemas/source.avsc"
	TargetSchemaPath = "conf/schemas/target.avsc"
)

func (b *builder) streamerSource() {
	source := b.d.Source()
	if key := source.Streamer.NameKey; key != "" {
		b.setOrBind(Writer, key, b.d.SourceNameVariable(), "The "+source.Named+".")
	}
	if source.Streamer.Options != nil {
		b.options(source.Streamer.Options(b.d))
	}
	b.transformer()
	b.maskSecrets()
}

// options takes in the settings that a source's row gives.
func (b *builder) options(options []design.Option) {
	for _, o := range options {
		switch {
		case o.UnlessShaped && len(b.Shape.All()) > 0:
		case o.Value.HasVariable():
			b.bind(o.Key, o.Value)
		case o.Tuning:
			b.set(Tuning, o.Key, o.Value, "%s", o.Reason)
		default:
			b.set(Writer, o.Key, o.Value, "%s", o.Reason)
		}
	}
}

func (b *builder) maskSecrets() {
	b.set(Tuning, hudi.MaskedKeys, "ssl,tls,sasl,auth,credentials,password,secret,token,api.key,access.key,account.key,accessKey,secretKey,url",
		"The streamer logs its settings, and masks those whose keys hold one of these. Hudi's own list ends before password.")
}

func (b *builder) transformer() {
	steps := b.Shape.All()
	if b.d.FixedSchema() {
		b.bind(hudi.SourceSchemaFile, env.File(SourceSchemaPath))
		if len(steps) > 0 {
			b.bind(hudi.TargetSchemaFile, env.File(TargetSchemaPath))
		}
	}
	if len(steps) == 0 {
		return
	}
	sql := steps.OneLine(sqltext.SourceMark)
	b.set(Writer, hudi.TransformerSQL, sql, "%s", steps.Purpose())
	if b.d.Transform.UsesRunDate() {
		var dated env.Value
		for i, piece := range strings.Split(sql, sqltext.RunDateMark) {
			if i > 0 {
				dated = dated.With(env.RunDate.Value())
			}
			dated = dated.Then(piece)
		}
		b.bind(hudi.TransformerSQL, dated)
	}
}
