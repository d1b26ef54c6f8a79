package render

import "text/template"

func (p *pipeline) documents() []page { return nil }

func documentFunctions() template.FuncMap { return nil }
