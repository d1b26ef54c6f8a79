package generator

import q "example.com/hudigen/questionnaire"

// Overview implements questionnaire.DatabaseAdvisor.
func (a Advisor) Overview(answers q.Answers) q.Overview {
	r, err := deriveDatabase(answers, nil, a.held)
	if err != nil {
		return q.Overview{Problems: q.AsProblems(err)}
	}
	return q.Overview{Rows: r.Rows(), Findings: r.Findings, Problems: r.Unsupported}
}
