#!/usr/bin/env bash
# Lints the shell and Python that hudigen generates, and the project's own.
#
#   lint-scripts.sh VENV    a virtual environment with ruff, mypy and pyspark
set -euo pipefail
shopt -s nullglob

readonly venv=$1
cd "$(dirname "$0")/.."

status=0
shell_files=0
python_files=0

# lint FILE... checks files that belong together, and goes on after a finding.
lint() {
  local file shell=() python=()
  for file in "$@"; do
    case $file in
    *.sh | *.bash | .ci/run) shell+=("$file") ;;
    */deploy/*.py) "$venv/bin/ruff" check --quiet --isolated --no-cache "$file" || status=1 ;; # golden/engine/deploy runs mypy, with Airflow
    *.py | *.pyi) python+=("$file") ;;
    esac
  done
  if [ ${#shell[@]} -gt 0 ]; then
    shellcheck --external-sources --source-path=SCRIPTDIR "${shell[@]}" || status=1
  fi
  if [ ${#python[@]} -gt 0 ]; then
    "$venv/bin/ruff" check --quiet --isolated --no-cache --config 'src = [".", "blueprints/shared/python"]' "${python[@]}" || status=1
    "$venv/bin/mypy" --strict --no-error-summary --cache-dir "$venv/mypy-cache" "${python[@]}" || status=1
  fi
  shell_files=$((shell_files + ${#shell[@]}))
  python_files=$((python_files + ${#python[@]}))
}

# Pipelines use the same module names, so mypy takes one at a time.
for pipeline in golden/cases/*/want; do
  files=()
  while IFS= read -r -d '' file; do
    files+=("$file")
  done < <(find "$pipeline" -type f -print0)
  [ ${#files[@]} -eq 0 ] || lint "${files[@]}"
done
echo "Linted $shell_files generated shell scripts and $python_files generated Python files."
if [ "$shell_files" -eq 0 ] || [ "$python_files" -eq 0 ]; then
  echo "golden/cases/*/want must hold both kinds: run 'make golden'." >&2
  status=1
fi

# The job code that pipelines share, where it lies.
lint blueprints/shared/lib/*.sh blueprints/shared/python/*.{py,pyi}

# Templates are linted above, as what they render. Test data may be wrong on purpose.
while IFS= read -r -d '' file; do
  lint "$file"
done < <(git ls-files -z --cached --others --exclude-standard -- '*.sh' '*.bash' '*.py' .ci/run \
  ':!blueprints' ':!golden/cases' ':!golden/released' ':!*/testdata/*')

exit "$status"
