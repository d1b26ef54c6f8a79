#!/usr/bin/env bash
# Runs a command in a network namespace that has only loopback, because Hudi's timeline server and
# the Hive metastore listen on every interface.
#
#   isolate.sh [--if-possible] COMMAND...
set -euo pipefail

optional=false
if [ "${1:-}" = --if-possible ]; then
  optional=true
  shift
fi

namespace=(unshare --net)
if [ "$(id -u)" != 0 ]; then
  # The user keeps their own id, since PostgreSQL refuses to run as root.
  namespace+=(--map-current-user --keep-caps)
fi

if "${namespace[@]}" ip link set lo up 2>/dev/null; then
  exec "${namespace[@]}" sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi

if "$optional"; then
  echo "isolate.sh: no network namespace here, so some servers will listen on every interface" >&2
  exec "$@"
fi
echo "isolate.sh: cannot make a network namespace: this needs Linux, unshare, ip, and root or user namespaces" >&2
exit 1
