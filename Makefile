CACHE := $(or $(HUDIGEN_TEST_CACHE),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/hudigen-test)
HUDIGEN := $(CURDIR)/bin/hudigen
ISOLATE := $(CURDIR)/golden/engine/isolate.sh
RUN := .
LANES := 2

# The engine tests that CI leaves to test-long: further releases, and further pairs of a writer and a design.
LONG := TestAdoptingHandMadeTables TestLoadAndRollBack TestTheAlertsMetricsAreExported TestHudi111 TestHudi102 TestHudi015 TestTryUsesThePipelinesRelease \
	TestIndexes TestColumnVerdicts TestClusteringOfComputedPartitions TestSoftDeletesAndAColumnAddedUpstream TestLoadMovesATableToANewDesign \
	TestStagedScalaJobRunsInClusterMode TestABundleThatLacksAKeyFailsItsClaim TestWhatCannotRunHereIsReplaced TestAnIdleTableHoldsNoLogBack \
	TestTheCatalogAndTheMetrics TestTheMetricsOfAppendsAndOverwrites TestLoadThenEachWriter TestTryTakesAnyColumnName TestTheLeaseOnAnObjectStore \
	TestAWholeMySQLDatabase
LONG += TestExpiringOnOtherReleases TestARepeatedKeyHoldsBackOnlyItsPartition TestARebuiltTableKeepsExpiredRowsOut TestAPipelineThatIsBehindReadsOnPastAnExpiry TestAMirrorExpiresRowsThatItsSourceKeeps TestRowsExpireBesideAWriterThatStaysUp TestTryChecksRetentionInOtherDesigns TestAirflowExpiresOnceAWeekAndAgainAfterAFailure
LONG += TestTheSnapshotOnOlderReleases TestTrinoReadsWhatWasDesignedForIt TestEachStoreGivesTheSameTable TestTryReadsTheFoldersOfDMS TestTheTutorialOnceInstalled
LONG += TestErasingOnHudi102 TestErasingOnHudi015 TestAnErasedRowStaysOutOfFurtherWriters TestErasingFinishesPendingServices TestErasingBesideARunningWriter \
	TestErasingWaitsItsTurn TestRemovalsOutwaitFurtherBatches TestReplayedMessagesExpire TestErasingOnAnObjectStore TestAMirrorErasesRowsThatItsSourceKeeps TestTryErasesAPerson TestTryFindsWhatAnErasureLeaves
ONLY_LONG = ^($(subst $() ,|,$(strip $(LONG))))$$

# go test compiles first, and only the test binary enters the network namespace, through -exec. LANES packages
# run at a time, the slowest first.
ENGINE_TEST = HUDIGEN_TEST_CACHE="$(CACHE)" HUDIGEN_BIN="$(HUDIGEN)" HUDIGEN_PROOFS="$(PROOFS)" \
	go test ./golden/engine/mirror $(SLOWEST) ./golden/engine/... ./cmd/internal/tables -v -count=1 -p $(LANES) -timeout 80m -run '$(value RUN)'
test-engine test-long: SLOWEST := ./golden/engine/spark ./golden/engine/trial

# Passing engine tests leave their answers in PROOFS. After a whole target, docs/proof.md must say just that.
PROOFS = $(CURDIR)/bin/proofs/$@
NEW_PROOFS = rm -rf "$(PROOFS)" && mkdir -p "$(PROOFS)"
CHECK_PROOFS = test '$(value RUN)' != . || HUDIGEN_PROOFS="$(PROOFS)" go test ./golden/proof -count=1 -tags proof

.PHONY: help build dist test demo golden engines catalogue test-engine test-long test-streamer test-flink test-faults \
	test-xtable test-openlineage bench bench-inspect bench-designs bench-sizes bench-database constants need-hudi-jars lint lint-generated
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-18s%s\n", $$1, $$2 }' Makefile
	@echo 'RUN=REGEX picks tests in test-engine, test-streamer and test-flink, and what the bench targets measure.'

build: ## Build bin/hudigen
	go build -o "$(HUDIGEN)" ./cmd/hudigen

dist: ## Build static archives and their checksums in bin/dist; TARGETS=linux/amd64,... picks some
	rm -rf bin/dist
	go run ./cmd/tools/dist -targets '$(TARGETS)'

test: ## Run the tests that need only Go and git
	go test -timeout 30m ./...

demo: build ## Generate the orders-cdc example in a scratch repository
	@set -e; dir=$$(mktemp -d "$${TMPDIR:-/tmp}/hudigen-demo.XXXXXX"); cd "$$dir"; \
	export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_PAGER=cat; \
	git init --quiet --initial-branch=main; \
	git config user.name 'Demo User'; \
	git config user.email demo@example.com; \
	git commit --quiet --allow-empty --message 'Start the pipelines repository'; \
	echo '$$ hudigen new orders-cdc --example orders-cdc'; \
	"$(HUDIGEN)" new orders-cdc --example orders-cdc </dev/null; \
	printf '\n$$ git log\n'; git log --oneline --decorate; \
	printf '\n$$ git ls-files\n'; git ls-files; \
	printf '\nThe repository is in %s\n' "$$dir"

golden: ## Regenerate the expected files, and the generated parts of the manual
	go test ./golden -run TestCases -update
	go test ./generator/explain -run TestTheManual -update
	go test ./golden/manual -run TestTheManualHasEachHelp -update
	go test ./golden/review -run Life -update
	go test ./questionnaire -run TestJSONSchemaIsCurrent -update
	go test ./golden/terminal -run TestThePicture -update

engines: ## Fetch Spark, Hudi, Kafka, Debezium, MySQL and Flink into the cache
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh

catalogue: engines ## Extract the key catalogues from Hudi's Spark bundles, and its source in HUDI_SOURCE
	for release in 0.15.0 1.0.2 1.1.1 1.2.0; do go run ./cmd/tools/catalogue -cache "$(CACHE)" -source "$(HUDI_SOURCE)" -release $$release || exit; done

test-engine: build engines ## Run generated pipelines on Spark, Hudi and real servers
	$(NEW_PROOFS)
	HUDI_JARS= $(ENGINE_TEST) -tags engine -exec "'$(ISOLATE)' --if-possible" $(if $(filter .,$(value RUN)),-skip '$(ONLY_LONG)')
	$(CHECK_PROOFS)

test-long: build engines ## Run the engine tests that CI leaves out
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh emulators trino
	$(NEW_PROOFS)
	HUDI_JARS= $(ENGINE_TEST) -tags engine -exec "'$(ISOLATE)' --if-possible" -run '$(ONLY_LONG)'

test-streamer: need-hudi-jars build engines ## Run streamer pipelines on the bundles in HUDI_JARS
	$(NEW_PROOFS)
	$(ENGINE_TEST) -tags streamer -exec "'$(ISOLATE)' --if-possible"
	$(CHECK_PROOFS)

test-flink: need-hudi-jars build engines ## Run Flink pipelines on the bundle in HUDI_JARS
	$(NEW_PROOFS)
	$(ENGINE_TEST) -tags flink -exec "'$(ISOLATE)'"
	$(CHECK_PROOFS)

test-xtable: build engines ## Run the generated sync on the XTable in XTABLE_JAR
	@test -n "$$XTABLE_JAR" || { echo 'XTABLE_JAR is not set. Give it the path of the bundled jar of xtable-utilities.' >&2; exit 1; }
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh formats
	HUDIGEN_TEST_CACHE="$(CACHE)" HUDIGEN_BIN="$(HUDIGEN)" go test ./golden/engine/readers -v -count=1 -timeout 60m -tags xtable -exec "'$(ISOLATE)' --if-possible"

test-openlineage: build ## Check each lineage.json against the schemas in the folder OPENLINEAGE
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh peers
	HUDIGEN_TEST_CACHE="$(CACHE)" HUDIGEN_BIN="$(HUDIGEN)" OPENLINEAGE="$(abspath $(OPENLINEAGE))" \
		go test ./golden/engine/lineage -v -count=1 -tags openlineage

test-faults: engines ## Show on real Hudi the faults that check reports
	HUDIGEN_TEST_CACHE="$(CACHE)" go test ./golden/engine/spark -v -count=1 -timeout 60m -tags engine,faults \
		-run 'TestWhatCheckSaysOfHudi/$(value RUN)' -exec "'$(ISOLATE)' --if-possible"

bench: build ## Time hudigen beside cookiecutter, copier and git, and on large inputs
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh scaffolders
	go run ./cmd/tools/bench -hudigen "$(HUDIGEN)" -cache "$(CACHE)" -run '$(value RUN)'

bench-inspect: build ## Time hudigen inspect on large tables, beside Spark's procedures
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh venv jars
	go run -exec "'$(ISOLATE)' --if-possible" ./cmd/tools/bench -inspect -hudigen "$(HUDIGEN)" -cache "$(CACHE)" -run '$(value RUN)'

bench-designs: engines ## Measure our designs against Hudi's defaults, on real Hudi
	go run -exec "'$(ISOLATE)' --if-possible" ./cmd/tools/benchdesigns -cache "$(CACHE)" -run '$(value RUN)'

bench-sizes: engines ## Measure commits against the model that sizes the jobs, on real Hudi
	go run -exec "'$(ISOLATE)' --if-possible" ./cmd/tools/benchdesigns -sizes -cache "$(CACHE)" -run '$(value RUN)'

bench-database: build engines ## Measure one job for 40 tables against a job for each
	HUDIGEN_TEST_CACHE="$(CACHE)" HUDIGEN_BIN="$(HUDIGEN)" go test ./golden/engine/mirror -v -count=1 -timeout 80m -tags engine,bench \
		-run 'TestOneJobAgainstForty/$(value RUN)' -exec "'$(ISOLATE)' --if-possible"

constants: engines ## Extract the constants that name Hudi's keys in Scala and Java
	set -e; bundle="$(CACHE)/jars/hudi-spark3.5-bundle_2.12-1.2.0.jar"; spark=$$(echo "$(CACHE)"/venv/lib/python*/site-packages/pyspark/jars); \
	java -cp "$$bundle:$$spark/*" cmd/tools/constants/Constants.java "$$bundle" >generator/hudi/constants.tsv

need-hudi-jars:
	@test -n "$$HUDI_JARS" || { \
		echo 'HUDI_JARS is not set. Give it the paths of these jars, comma-separated:'; \
		echo '  test-streamer: hudi-utilities-slim-bundle_2.12 and hudi-spark3.5-bundle_2.12'; \
		echo '  test-flink:    hudi-flink1.20-bundle'; \
		exit 1; } >&2

lint: ## Run golangci-lint and go vet, on the engine tests too
	golangci-lint run ./...
	go vet -tags engine,streamer,flink,proof,faults,openlineage,bench,xtable ./...

lint-generated: ## Run shellcheck, ruff and mypy on generated scripts and on ours
	HUDIGEN_TEST_CACHE="$(CACHE)" golden/engine/fetch.sh venv
	.ci/lint-scripts.sh "$(CACHE)/venv"
