#!/usr/bin/env bash
# Starts the job that writes the tables whose ingest.job is heavy. It takes the flags of submit.sh.
# Generated from hudigen.yaml: change the answers, not this file.
exec "$BASH" "$(dirname "${BASH_SOURCE[0]}")/submit.sh" --job heavy "$@"
