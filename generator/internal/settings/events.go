package settings

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
)

// Events gives the configuration of the job that lists announced files in a table of their own.
func Events(d *design.Design) Bundle {
	b := &builder{d: d}
	b.set(Table, hudi.TableVersion, 6, "The second job asks for commits by the time they began. Later versions answer by the time they ended, and it would miss the newest.")
	b.set(Table, hudi.AutoUpgrade, false, "Keeps the table at that version.")
	b.set(Table, hudi.KeyGenerator, hudi.NonpartitionedKeyGenerator, "No partitions: the table is only ever read by commit.")
	b.set(Writer, hudi.NullForMissing, true, "The columns are inferred from each round's notifications, and not all have the same fields.")
	notifications := d.Source().Notifications
	b.set(Table, hudi.RecordKey, notifications.Key, "%s", notifications.KeyReason)
	b.options(notifications.Options)
	b.retention()
	b.maskSecrets()
	b.respell()
	return b.Bundle
}
