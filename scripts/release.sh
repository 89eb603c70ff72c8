#!/usr/bin/env bash
# Makes spotter-VERSION-TARGET.tar.gz and its checksum for this machine, and prints its path.
# Usage: scripts/release.sh [FOLDER]. FOLDER is target/dist unless given.
# It builds the binary, unless $SPOTTER names one.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$root/target/dist}

if [ -z "${SPOTTER:-}" ]; then
    (cd "$root" && cargo build --release --locked --package spotter --target-dir target)
    SPOTTER=$root/target/release/spotter
fi
version=$("$SPOTTER" --version)
target=$(rustc --print host-tuple)
name=spotter-${version##* }-$target

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
tree=$stage/$name

# put PATH COMMAND...: keeps what the command prints at that path in the archive.
put() {
    mkdir -p "$(dirname "$tree/$1")"
    "${@:2}" >"$tree/$1"
}

# The layout is that of /usr/local, so unpacking it there installs everything.
umask 022
put bin/spotter cat "$SPOTTER"
chmod +x "$tree/bin/spotter"
put share/bash-completion/completions/spotter "$SPOTTER" completions bash
put share/fish/vendor_completions.d/spotter.fish "$SPOTTER" completions fish
put share/zsh/site-functions/_spotter "$SPOTTER" completions zsh
put share/doc/spotter/spotter.service cat "$root/packaging/spotter.service"
put share/doc/spotter/THIRD-PARTY-LICENSES python3 "$root/checks/licences.py" --notices "$target"
"$SPOTTER" man --dir "$tree/share/man/man1"
cp -R "$root"/{LICENSE,*.md,docs,examples} "$tree/share/doc/spotter/"

mkdir -p "$out"
tar --create --gzip --owner 0 --group 0 --file "$out/$name.tar.gz" --directory "$stage" "$name"
(cd "$out" && shasum --algorithm 256 "$name.tar.gz" >"$name.tar.gz.sha256")
echo "$out/$name.tar.gz"
