# What the streamer's command and the table's own file do not show.
stage: production
size: {projected: 400GB}
reads: {engines: [spark, presto]}
partition: {stable: true}
operations: {other_writers: []}
accept: {adoption-unconfirmed: The table has gained no column.}
