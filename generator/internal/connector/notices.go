package connector

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// transform is one of Kafka Connect's own, with its settings as pairs of a key and a value.
type transform struct {
	name, class, does string
	settings          [][2]string
}

// noticesTopic is only a name by which the transforms know a notification. No topic has it.
const noticesTopic = "hudigen-notices"

// noticeTransforms bring the connector's notifications to the job's own topic, so that one starts a batch as a change does.
func noticeTransforms(d *design.Design) []transform {
	if !d.HearsOfEmptySnapshots() {
		return nil
	}
	list := []transform{{"noticeKey", "ValueToKey", "Copies a notification to its key, which is plain JSON.", [][2]string{{"fields", "aggregate_type,type,additional_data,timestamp"}}}}
	if d.W.Source.Format != q.JSON {
		list = append(list,
			transform{"noticeNull", "InsertField$Value", "Adds a field that is null.", [][2]string{{"partition.field", "none"}}},
			transform{"noticeEmpty", "ExtractField$Value", "Keeps only that, so that the registry gets no second schema for the topic.", [][2]string{{"field", "none"}}})
	}
	return append(list, transform{"noticeRoute", "RegexRouter", "Sends it to the topic of the changes.", [][2]string{{"regex", noticesTopic}, {"replacement", NamesFor(d).Topic}}})
}

func (g *groups) notices(transforms []transform) {
	g.open("Empty snapshots")
	g.set("notification.enabled.channels", "sink", "A snapshot of an empty table sends no row, so the job learns of it by a notification.")
	g.set("notification.sink.topic.name", noticesTopic, "The transforms below know one by this name, and send it on. No such topic is made.")
	g.set("predicates", "notice", "Tells a notification from a change.")
	g.set("predicates.notice.type", "org.apache.kafka.connect.transforms.predicates.TopicNameMatches", "It goes by the topic.")
	g.set("predicates.notice.pattern", noticesTopic, "That name.")
	for _, t := range transforms {
		prefix := "transforms." + t.name + "."
		g.set(prefix+"type", "org.apache.kafka.connect.transforms."+t.class, t.does)
		g.set(prefix+"predicate", "notice", "For notifications alone.")
		for _, s := range t.settings {
			g.set(prefix+s[0], s[1], "What "+t.name+" works with.")
		}
	}
}
