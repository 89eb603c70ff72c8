#!/usr/bin/env bash
# Installs Spotter as a stranger would, from a git repository of these files, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD/target/install
source=$root/source.git

rm -rf "$source"
git init --quiet --bare --initial-branch main "$source"
git=(git --git-dir "$source" --work-tree . -c user.name=CI -c user.email=ci@example.invalid)
"${git[@]}" add --all
"${git[@]}" commit --quiet --no-verify --no-gpg-sign --message "The working tree"
# Cargo takes a git checkout as unchanging, and would reuse an earlier commit's crates.
cargo clean --release --workspace --target-dir "$root/build"
cargo install --locked --force --git "file://$source" spotter --root "$root" --target-dir "$root/build"
echo "$root/bin/spotter"
