package settings

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

func (b *builder) metrics() {
	d := b.d
	system := d.Workload.Operations.Metrics
	// Under Flink, Prometheus watches the cluster's own reporter.
	if system == q.NoMetrics || system == q.Prometheus && d.Writer.FlinkJob() {
		return
	}
	b.set(Platform, hudi.MetricsOn, true, "docs/monitoring.md says what to watch.")
	switch {
	case system == q.Prometheus && d.Writer.ServesMetrics:
		b.set(Platform, hudi.MetricsReporter, "PROMETHEUS", "The driver stays up, so Prometheus scrapes it.")
		b.bind(hudi.PrometheusPort, env.PrometheusPort.Value())
	case system == q.Prometheus:
		b.set(Platform, hudi.MetricsReporter, "PROMETHEUS_PUSHGATEWAY", "This writer is not there to be scraped between commits, so it pushes.")
		b.set(Platform, hudi.PushGatewayJob, d.FullName(), "The job label of its metrics.")
		b.set(Platform, hudi.PushGatewayRandomID, false, "Every run reports under that one label.")
		b.set(Platform, hudi.PushGatewayDelete, false, "The last run's metrics stay until the next run.")
		b.bind(hudi.PushGatewayHost, env.PushGatewayHost.Value())
		b.bind(hudi.PushGatewayPort, env.PushGatewayPort.Value())
	case system == q.CloudWatch:
		b.set(Platform, hudi.MetricsReporter, "CLOUDWATCH", "Reports to the namespace Hudi.")
	case system == q.Datadog:
		b.set(Platform, hudi.MetricsReporter, "DATADOG", "Its API key goes in EXTRA_PROPERTIES_FILE.")
		b.set(Platform, hudi.DatadogPrefix, "hudi", "The reporter does not start without a prefix.")
		b.bind(hudi.DatadogSite, env.DatadogSite.Value())
	}
}
