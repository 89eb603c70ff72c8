# The binary goes into a release archive, and works from it far from the checkout.
work=$(mktemp -d)
trap '[ -z "${demo:-}" ] || kill "$demo"; rm -rf "$work"' EXIT
archive=$(scripts/release.sh "$work/dist")
(cd "$work/dist" && shasum --check ./*.sha256)

mkdir "$work/prefix" "$work/home"
tar --extract --file "$archive" --directory "$work/prefix" --strip-components 1
cd "$work/home" || exit
share=$work/prefix/share
spotter=(env -i HOME="$PWD" "$work/prefix/bin/spotter" --json)
holds() { python -c "import json, sys; reply = json.load(sys.stdin); assert $1, reply"; }

"${spotter[@]}" group plan "$share/doc/spotter/examples/class.json" |
    holds 'len({each["client"] for block in reply["blocks"] for each in block["assignments"]}) == 4'
"${spotter[@]}" rehab prescribe "$share/doc/spotter/examples/knee-patient.json" --athlete mei |
    holds 'len(reply["final_prescription"]) == 4'
"${spotter[@]}" rehab sign --athlete mei >/dev/null
"${spotter[@]}" rehab show --athlete mei | holds 'reply["signed_off"] and not reply["draft"]'

monday=$(date --date 'monday -2 weeks' +%F)
"${spotter[@]}" athletes add robin --strength low --skill low >/dev/null
"${spotter[@]}" programme create --builtin full-body-3 --start "$monday" --athlete robin >/dev/null
"${spotter[@]}" workout log --date "$monday" --athlete robin >/dev/null
"${spotter[@]}" programme week 1 --athlete robin | holds 'reply["weeks"][0]["workouts"][0]["status"] == "done"'

exec 3< <(exec "${spotter[@]}" demo --listen 127.0.0.1:0)
demo=$!
read -r -t 30 started <&3
url=$(python -c 'import json, sys; print(json.loads(sys.argv[1])["url"])' "$started")
fetch() { curl --silent --show-error --fail --location --noproxy '*' --cookie jar --cookie-jar jar "$@"; }
fetch "$url" --output today.html
grep --quiet 'href="/classes/' today.html
stylesheet=$(grep --only-matching --max-count 1 '/assets/app[^"]*css[^"]*' today.html)
fetch "${url%/demo/*}$stylesheet" --output /dev/null

bash -c '. "$1" && complete -p spotter' - "$share/bash-completion/completions/spotter"
test -s "$share/man/man1/spotter-group-plan.1"
grep --quiet '^tokio ' "$share/doc/spotter/THIRD-PARTY-LICENSES"
