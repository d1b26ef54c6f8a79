package check

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hudigen/generator/check"
	q "example.com/hudigen/questionnaire"
)

// The part of SARIF 2.1.0 that check writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifEntry      `json:"results"`
	}
	sarifRule struct {
		ID          string    `json:"id"`
		Description sarifText `json:"fullDescription"`
		Help        sarifText `json:"help"`
		Default     struct {
			Level q.Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifInvocation struct {
		Successful    bool         `json:"executionSuccessful"`
		Notifications []sarifEntry `json:"toolExecutionNotifications,omitempty"`
	}
	// sarifEntry is a result or a notification. Our severities are SARIF's levels.
	sarifEntry struct {
		Rule      string          `json:"ruleId,omitempty"`
		Level     q.Severity      `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line int `json:"startLine"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
)

func (r checkReport) sarif() sarifLog {
	run := sarifRun{Results: []sarifEntry{}}
	driver := &run.Tool.Driver
	driver.Name = "hudigen"
	for _, rule := range check.All() {
		if !slices.ContainsFunc(driver.Rules, func(other sarifRule) bool { return other.ID == rule.ID }) {
			described := sarifRule{ID: rule.ID, Description: sarifText{rule.Explanation}, Help: sarifText{"Run: hudigen explain " + rule.ID}}
			described.Default.Level = rule.Severity
			driver.Rules = append(driver.Rules, described)
		}
	}
	for _, f := range r.Findings {
		if f.Accepted { // GitHub ignores SARIF's suppressions, and would show it as open
			continue
		}
		text := f.Message
		if f.Fix != "" {
			text += " Fix: " + f.Fix
		}
		result := newSarifEntry(f.Severity, text, f.File, f.Line)
		result.Rule = f.ID
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{Successful: true}
	for _, u := range r.Unknown {
		invocation.Notifications = append(invocation.Notifications, newSarifEntry(q.Note, u.Message, u.File, u.Line))
	}
	for _, file := range r.Skipped {
		invocation.Notifications = append(invocation.Notifications, newSarifEntry(q.Warning, "Not read: "+file.Reason+".", file.File, 0))
	}
	run.Invocations = []sarifInvocation{invocation}
	return sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func newSarifEntry(level q.Severity, text, file string, line int) sarifEntry {
	entry := sarifEntry{Level: level, Message: sarifText{text}}
	if file == "" {
		return entry
	}
	uri := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	var location sarifLocation
	location.Physical.Artifact.URI, location.Physical.Region.Line = uri.String(), line
	entry.Locations = []sarifLocation{location}
	return entry
}
