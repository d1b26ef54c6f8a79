package design_test

import (
	"testing"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
)

func TestOnlyAPlainTestOfTheDayLetsARunDropIt(t *testing.T) {
	const days = w.Events + "; source.kind=hudi; source.delivers=partitions; ingest.style=sql; partition.by=[{column: dt, grain: day}]; source.transform="
	const where = days + "SELECT * FROM <SRC> s WHERE "
	table[string]{
		where + "s.dt = '${RUN_DATE}' AND amount > 0":                                       "dt",
		where + "amount > 0 AND dt='${RUN_DATE}'":                                           "dt",
		days + "SELECT id, '${RUN_DATE}' AS dt FROM <SRC>":                                  "dt",
		where + "dt = date_sub('${RUN_DATE}', 1)":                                           "",
		where + "dt = '${RUN_DATE}' - INTERVAL 1 DAY":                                       "",
		where + "date_add(dt, 1) = '${RUN_DATE}'":                                           "",
		where + "dt < '${RUN_DATE}'":                                                        "",
		where + "day = '${RUN_DATE}'":                                                       "",
		where + "dt = '${RUN_DATE}'; source.kind=files":                                     "",
		where + "dt = '${RUN_DATE}'; operations.other_writers=[{name: more, does: insert}]": "",
	}.check(t, (*design.Design).DayColumn)
}
