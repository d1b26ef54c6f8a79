package settings

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// DynamoDBLockTable holds the locks of all tables, each under its path.
const DynamoDBLockTable = "hudi_locks"

var lockProviders = map[design.Lock]string{
	design.DynamoDBLock: hudi.DynamoDBLock, design.ZooKeeperLock: hudi.ZooKeeperLock, design.HiveLock: hudi.HiveLock,
	design.StorageLock: hudi.StorageLock, design.FileSystemLock: hudi.FileSystemLock, design.InProcessLock: hudi.InProcessLock,
}

func (b *builder) concurrency() {
	d := b.d
	if d.Concurrency != design.SingleWriter {
		b.set(Writer, hudi.ConcurrencyMode, d.Concurrency, "%s", b.reasonFor(q.DecideConcurrency))
		b.set(Writer, hudi.CleanFailedWrites, "LAZY", "An unfinished commit may be another writer's, so it is rolled back only once its heartbeat stops.")
	}
	if d.Lock != design.NoLock {
		b.set(Writer, hudi.LockProvider, lockProviders[d.Lock], "%s", b.reasonFor(q.DecideLock))
	}
	switch d.Lock {
	case design.DynamoDBLock:
		b.set(Writer, hudi.DynamoDBTable, DynamoDBLockTable, "One DynamoDB table serves every Hudi table; Hudi creates it if it is missing.")
		b.bind(hudi.DynamoDBRegion, env.AWSRegion.Value())
	case design.ZooKeeperLock:
		b.bind(hudi.ZooKeeperURL, env.ZooKeeperURL.Value())
	case design.HiveLock:
		b.setOrBind(Writer, hudi.HiveLockDatabase, d.DatabaseVariable(), "With the table's name, this names the lock.")
		b.set(Writer, hudi.HiveLockTable, d.Workload.Table.Name, "A writer that names another table takes another lock.")
		b.bind(hudi.HiveLockURIs, env.MetastoreURIs.Value())
	}
}
