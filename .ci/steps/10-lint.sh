# The linters and type checkers of the languages other than Rust.
ruff format --check .
ruff check .
MYPYPATH="$SHARED/tools" mypy
shellcheck --shell=bash --external-sources .ci/run .ci/*.sh .ci/steps/*.sh scripts/*.sh
