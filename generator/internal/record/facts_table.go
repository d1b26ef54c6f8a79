package record

import (
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

type tableFacts struct {
	Name, Database, ShortName   name // Name is database.table
	Status                      q.Status
	Stage                       q.Stage
	Notes                       string // the team's own Markdown
	Decided, Description, Owner text
	Tags                        []string
	Production                  bool // and not a prototype
	InDatabase                  bool // it is one of a pipeline's many
	Adopted                     bool // it was made without hudigen

	Storage, Type               string // in words, such as "local disk" and "merge-on-read"
	OnS3, OnGCS, OnAzure, Local bool
	ObjectStore                 q.Storage // s3, gcs or azure; empty for the others
	MergeOnRead, ORC            bool
	TypeOverridden              bool
	WhyType                     text

	// ColumnsDeclared means that the answers list the table's columns. UnlistedColumns is for a derived table that has some which they do not even imply.
	ColumnsDeclared, UnlistedColumns bool

	// MetaFields means that each row has Hudi's five columns.
	MetaFields, MayDropMetaFields bool

	Version      int
	OldVersion   bool            // not the newest table version
	HeldBack     bool            // an older version than the writer's release would make
	OldestReader q.ReaderRelease // the first Hudi that opens this version

	Index                    design.Index
	RecordIndex, BucketIndex bool
	Buckets, IndexFileGroups q.Count // 0 unless the index has a fixed number
	IndexPerPartition        bool    // a record index that is not the global one
}

func tableOf(d *design.Design) tableFacts {
	t := d.Workload.Table
	tableType, _ := d.Decision(q.DecideTableType)
	facts := tableFacts{
		Name: name(d.FullName()), Database: name(t.Database), ShortName: name(t.Name), Description: text(t.Description), Owner: text(t.Owner),
		Tags:   each(slices.Sorted(maps.Keys(t.Tags)), func(tag string) string { return markdown.Inert(tag + "=" + t.Tags[tag]) }),
		Status: d.Workload.Status, Stage: d.Workload.Stage, Decided: text(d.Workload.Decided), Notes: escape.Visible(strings.Trim(d.Workload.Notes, "\n")),
		Production: d.AtLeast(q.Production), Adopted: d.Adopted != nil, InDatabase: d.Workload.InDatabase(),
		Storage: words.Storages[d.Workload.Storage], Type: typeNames[d.TableType], TypeOverridden: tableType.OverrideReason != "", WhyType: text(tableType.Reason),
		OnS3: d.Workload.Storage == q.S3, OnGCS: d.Workload.Storage == q.GCS, OnAzure: d.Workload.Storage == q.Azure, Local: d.Workload.Storage == q.Local,
		MergeOnRead: d.TableType == design.MergeOnRead, ORC: d.FileFormat == design.ORC,
		MetaFields: d.MetaFields == design.KeepMetaFields, MayDropMetaFields: d.MayDropMetaFields(),
		Version: d.TableVersion, OldVersion: d.TableVersion < design.CurrentTableVersion, HeldBack: d.TableVersion < d.WritableVersion(),
		OldestReader: releases.FirstReader(d.TableVersion), Index: d.Index, Buckets: q.Count(d.Buckets), IndexFileGroups: q.Count(d.IndexFileGroups),
		RecordIndex: d.Index.Record(), BucketIndex: d.Index == design.Bucket, IndexPerPartition: d.Index == design.RecordIndex,
	}
	if d.OnObjectStore() {
		facts.ObjectStore = d.Workload.Storage
	}
	return facts
}

type rowFacts struct {
	AppendOnly  bool // neither of the next two
	Updated     bool // by key
	Replaced    bool // a run brings whole partitions or a whole snapshot
	NeverChange bool // append-only, and no other job updates or deletes either

	Key, Ordering names
	Partial       bool  // a null in an update keeps the stored value
	Move          bool  // an update may change a row's partition
	MovedBy       names // the columns through which it may: one in the key would make it another row
	UpdatesRecent bool
	ChangeCapture bool
	LateBy        span // how late an update can be, if the team has said

	HardDeletes, SoftDeletes bool
	Marker, MarkerValue      name // the column and the value that mark a delete
	StoredMarker             text // the same as Hudi stores it, if it does
	RemovedByMarker          bool // hard deletes come as marked rows
	DeletesHold              bool // the job remembers deleted keys, so that an older version cannot bring one back
}

func rowsOf(d *design.Design) rowFacts {
	m := d.Merge
	var movedBy names
	if d.RowsMove() && !d.Partitioning.ByArrival() {
		movedBy = d.OutsideKey()
	}
	return rowFacts{
		MovedBy: movedBy, UpdatesRecent: d.Workload.Records.Updates == q.Recent,
		AppendOnly: d.Archetype == design.Event, Updated: d.Mutable(), Replaced: d.Workload.Source.Delivers != q.Changes,
		NeverChange: neverChanges(d), Key: m.Key, Ordering: m.Ordering, Partial: m.Partial, Move: d.RowsMove(), ChangeCapture: m.ChangeCapture, LateBy: span(d.Workload.Records.LateBy),
		HardDeletes: m.Deletes == q.HardDeletes, SoftDeletes: m.Deletes == q.SoftDeletes,
		Marker: name(m.Marker.Column), MarkerValue: name(m.Marker.Equals), RemovedByMarker: m.RemovesRows(), DeletesHold: d.RemembersDeletes(),
		StoredMarker: text(m.StoredMarker()),
	}
}

func neverChanges(d *design.Design) bool {
	changes := func(other q.OtherWriter) bool { return other.Does == q.Upserts || other.Does == q.Erases }
	return d.Archetype == design.Event && !slices.ContainsFunc(d.Workload.Operations.OtherWriters, changes)
}

type partitionFacts struct {
	Columns        names // empty if the table has no partitions
	Decided        text  // the decision's value
	Levels         []level
	ByArrival      bool // by the time of writing
	ByTime         bool
	PastUncounted  bool // there is data today, and nobody has said how far back it reaches
	LongerThanADay bool
	Count          q.Count // in three years
	Size           q.Bytes // of each
	Texts          names   // the columns whose values may not read back
	StopsAtOdd     bool    // at such a value
	SeeEscapes     string  // the readers that get a value as its directory spells it
}

// level is one level of directories.
type level struct {
	Column, From name // From is the column that it is worked out from, if any
	FromArrival  bool
	Grain        q.Grain // hour, day, month or year; empty for a category
	Values       q.Count // of a category
	// AlsoOrdering has those of Column and From that order a row's versions, although a row is taken never to move.
	AlsoOrdering []name
	MayBeEpoch   bool // a bigint that stands for a time
}

func partitionsOf(d *design.Design) partitionFacts {
	p := d.Partitioning
	decision, _ := d.Decision(design.DecidePartitioning)
	facts := partitionFacts{
		Decided: text(decision.Value), Columns: p.Columns(), ByArrival: p.ByArrival(), LongerThanADay: p.ByTime(), Count: q.Count(p.Count), Size: p.BytesEach,
		ByTime: p.ByTime(), PastUncounted: holdsThePast(d) && !d.Workload.Has(q.KeySizeHistory),
		Texts: d.TextLevels(), StopsAtOdd: d.GuardedLevels() != nil,
	}
	var readers []string
	for _, reader := range d.SeeEscapes() {
		readers = append(readers, words.Readers[reader])
	}
	facts.SeeEscapes = words.And(readers)
	for _, l := range p.Levels {
		c, _ := column.Find(d.Rows.Written, l.Column)
		shown := level{
			Column: name(l.Column), From: name(l.From), FromArrival: l.From == q.Arrival, Grain: l.Grain, Values: l.Values,
			MayBeEpoch: l.Grain != "" && l.Grain != q.Yearly && c.Type.Kind == column.BigInt,
		}
		for _, used := range []string{l.Column, l.From} {
			if p.Stable && !d.Index.Global() && slices.Contains(d.Merge.Ordering, used) {
				shown.AlsoOrdering = append(shown.AlsoOrdering, name(used))
			}
		}
		facts.Levels = append(facts.Levels, shown)
		facts.LongerThanADay = facts.LongerThanADay && l.Grain != q.Daily && l.Grain != q.Hourly
	}
	return facts
}

// upkeepFacts is about the cleaner, compaction and clustering.
type upkeepFacts struct {
	Lookback, Kept span    // how much history is decided on, and what the cleaner makes of that
	KeptCommits    q.Count // the latter in commits
	ByHours        bool    // the cleaner goes by age, and does not count commits
	HudiDefaults   bool    // the cleaner is not configured
	Rewrites       bool    // writes or upkeep replace files, whose old versions are then kept

	Lookbacks    []span // the options: Lookback, its half, and SafeLookback
	SafeLookback span   // what SafeCommits take
	SafeCommits  int

	Compactor                 bool // compaction is a job of its own
	CompactEvery              span
	Compaction, Clustering    design.Service // how each runs; empty if it does not
	SortedBy, BatchesSortedBy names          // by clustering, and by the job
}

func upkeepOf(d *design.Design) upkeepFacts {
	r, gap := d.Retention, span(d.Workload.Ingest.Every)
	return upkeepFacts{
		Lookback: span(r.Lookback), ByHours: r.ByHours && !r.HudiDefaults, HudiDefaults: r.HudiDefaults,
		Kept: span(d.Kept()), KeptCommits: q.Count(r.KeptCommits()),
		Rewrites:  !neverChanges(d) || d.Clustering != design.NoService || d.Operation == design.Insert && d.Writer.OnSpark(),
		Compactor: d.Compaction == design.Standalone, CompactEvery: design.CommitsPerCompaction * gap,
		Lookbacks:    []span{span(r.Lookback), span(max(time.Hour, (r.Lookback / 2).Truncate(time.Hour))), span(r.SafeLimit)},
		SafeLookback: span(r.SafeLimit), SafeCommits: design.SafeCommits,
		Compaction: unlessNone(d.Compaction), Clustering: unlessNone(d.Clustering), SortedBy: d.SortColumns, BatchesSortedBy: d.SortsBatchesBy(),
	}
}

func unlessNone(s design.Service) design.Service {
	if s == design.NoService {
		return ""
	}
	return s
}

// releaseFacts is about the writer's release of Hudi.
type releaseFacts struct {
	Release                      q.Release
	Before10, Before11, Before12 bool // older than 1.0, 1.1 and 1.2
	OldestSpark, NewestSpark     string

	// RespellsKey means that 1.1 and later would write this table's keys in another form.
	RespellsKey bool
	// LockChanges means that a newer release may pick, or name, the lock otherwise.
	LockChanges bool
	// StorageLockFrom is the first release that could lock this table with no service, if it has use for that.
	StorageLockFrom q.Release

	// Hudi's own names for these.
	OlderRecordIndex, SkipByStats, DynamoDBLockKey, KafkaFailOnLoss, FlinkOrdering, AsOfInstant, QueryType string
}

func releaseOf(d *design.Design) releaseFacts {
	sparks, zooKeeper := d.SparkLines(), d.Lock == design.ZooKeeperLock
	facts := releaseFacts{
		Release: d.Release(), Before10: d.HudiBefore(q.Hudi102), Before11: d.HudiBefore(q.Hudi111), Before12: d.HudiBefore(q.Hudi120),
		OldestSpark: sparks[0], NewestSpark: sparks[len(sparks)-1],
		RespellsKey: d.HudiBefore(q.Hudi111) && len(d.Merge.Key) == 1 && d.KeyGenerator() == design.ComplexKeys,
		LockChanges: d.HudiBefore(q.Hudi102) && (zooKeeper || d.Lock == design.DynamoDBLock) ||
			zooKeeper && d.OnObjectStore() && d.ReleaseLacks(q.DecideLock, design.StorageLock),
		OlderRecordIndex: hudi.OlderRecordIndex, SkipByStats: hudi.SkipByStats, DynamoDBLockKey: hudi.DynamoDBLockKey,
		KafkaFailOnLoss: hudi.KafkaFailOnLoss, FlinkOrdering: hudi.FlinkOrdering, AsOfInstant: hudi.AsOfInstant, QueryType: hudi.QueryType,
	}
	if d.Shared() && d.OnObjectStore() {
		facts.StorageLockFrom = d.FirstWith(q.DecideLock, string(design.StorageLock))
	}
	return facts
}
