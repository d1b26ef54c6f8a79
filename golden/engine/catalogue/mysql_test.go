//go:build engine

package catalogue

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/golden/engine/bench"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

func TestAForeignKeyThatChangesRows(t *testing.T) {
	for option, logged := range map[string]bool{"--innodb-native-foreign-keys=ON": false, "--innodb-native-foreign-keys=OFF": true} {
		t.Run(option, func(t *testing.T) {
			db := bench.StartMySQL(t, option)
			db.SQL(t, `CREATE TABLE parents (id int PRIMARY KEY); CREATE TABLE kids (id int PRIMARY KEY, parent int, FOREIGN KEY (parent) REFERENCES parents (id) ON DELETE CASCADE);
				CREATE USER reader IDENTIFIED BY '`+secret+`'; GRANT SELECT ON shop.* TO reader;
				INSERT INTO parents VALUES (1); INSERT INTO kids VALUES (1, 1); RESET BINARY LOGS AND GTIDS; DELETE FROM parents`)
			assert.Equal(t, logged, strings.Count(db.SQL(t, "SHOW BINLOG EVENTS"), "Delete_rows") == 2)

			env, call := []string{"MYSQL_PWD=" + secret}, []string{"--schema", urlOf(db, "mysql", "reader", "shop"), "--tables", "*"}
			if o := try(t, env, call...); logged {
				assert.False(t, own(t, o.answers(), "kids").Source.Cascades)
			} else {
				o.refused(1, "cascade-unseen", "kids: ")
				accept := []string{"--set", "accept.cascade-unseen=No parent is deleted"}
				sameAsDump(t, try(t, env, append(call, accept...)...).answers(), db.Dump(t), append(accept, "--tables", "*")...)
			}
		})
	}
}

func TestALiveMySQL(t *testing.T) {
	db := bench.StartMySQL(t)
	db.SQL(t, read(t, "testdata/mysql.sql")+strings.ReplaceAll(`
		CREATE USER reader IDENTIFIED BY '?', plain IDENTIFIED BY '?', partly IDENTIFIED BY '?', nobody IDENTIFIED BY '?';
		CREATE ROLE reading; GRANT SELECT ON shop.* TO reading; GRANT SELECT ON performance_schema.table_io_waits_summary_by_table TO reading;
		GRANT reading TO reader; SET DEFAULT ROLE reading TO reader;
		GRANT SELECT ON shop.* TO plain;
		GRANT SELECT ON shop.audit TO partly; GRANT SELECT (id, status) ON shop.orders TO partly;
		INSERT INTO events WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 50) SELECT id, '2025-12-01' + INTERVAL id DAY FROM n;
		INSERT INTO audit VALUES (now(), 1), (now(), 2), (now(), 3); UPDATE audit SET code = code + 10 WHERE code < 3; DELETE FROM audit WHERE code = 3;
		ANALYZE TABLE events;`, "?", secret)) //nolint:misspell // MySQL's own word.
	env := []string{"MYSQL_PWD=" + secret}
	as := func(t *testing.T, user string, args ...string) outcome {
		return try(t, env, append([]string{"--schema", urlOf(db, "mysql", user, "shop")}, args...)...)
	}

	t.Run("it gives what its dump gives, to a user with a role", func(t *testing.T) {
		live := as(t, "reader", "--tables", "*").answers()
		assert.ElementsMatch(t, []string{"orders", "lines", "audit", "user_roles", "events"}, names(live))
		sameAsDump(t, live, db.Dump(t), "--tables", "*")
		assert.Contains(t, column.FormatList(own(t, live, "orders").Columns), "doubled decimal(13,2), halved double, hidden int, small smallint, flag boolean")
		assert.Equal(t, []string{"order_id", "line"}, own(t, live, "lines").Records.Key)
		assert.EqualValues(t, 50, own(t, live, "events").Measured.Rows)
		audit := own(t, live, "audit").Measured
		assert.Equal(t, []q.Count{3, 2, 1}, []q.Count{audit.Inserts, audit.Updates, audit.Deletes})
	})

	t.Run("without the counters, the rates are left out", func(t *testing.T) {
		o := try(t, nil, "--schema", urlOf(db, "mysql", "plain:"+url.QueryEscape(secret), "shop")+"?ssl-mode=REQUIRED", "--tables", "shop.*")
		assert.False(t, own(t, o.answers(), "audit").Has(q.KeyMeasuredInserts))
		assert.Contains(t, o.output, "rates of changes are not measured")
	})

	t.Run("what is hidden from the user is not left out in silence", func(t *testing.T) {
		as(t, "partly", "--tables", "*").refused(2, "hides the tables", "SELECT on shop.*")
		as(t, "partly", "--tables", "lines").refused(2, "hides the tables")
		as(t, "partly", "--schema-table", "lines").refused(2, "hides the tables")
		as(t, "partly", "--tables", "orders").refused(2, "may not read every column")
		as(t, "partly", "--schema-table", "orders").refused(2, "may not read every column")
		assert.Equal(t, []string{"audit"}, names(as(t, "partly", "--tables", "audit").answers()))
	})

	t.Run("refusals", func(t *testing.T) {
		as(t, "nobody", "--tables", "*").refused(3, "Access denied", "SELECT")
		as(t, "reader:"+secret[:6], "--tables", "*").refused(3, "Access denied", "MYSQL_PWD")
		try(t, env, "--schema", urlOf(db, "mysql", "reader", "shop")+"?ssl-mode=VERIFY_IDENTITY", "--tables", "*").refused(3, "certificate")
	})

	t.Run("a thousand tables", func(t *testing.T) {
		var many strings.Builder
		for n := range 1000 {
			fmt.Fprintf(&many, "CREATE TABLE t%d (id bigint PRIMARY KEY, name varchar(20), at datetime);\n", n)
		}
		db.SQL(t, many.String())
		assert.Len(t, as(t, "reader", "--tables", "t[0-9]*").answers().Tables, 1000)
	})
}
