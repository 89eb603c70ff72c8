# The knee clinic's FHIR bundles pass two independent R4 validators.
tools="$CI_TOOLS/fhir"
mkdir -p "$tools"
cp checks/fhir/package.json "$tools/"
npm install --prefix "$tools" --silent --no-audit --no-fund

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rehab() { "$SPOTTER" --db "$work/spotter.db" rehab "$@" >/dev/null; }

rehab prescribe examples/knee-patient.json --fhir "$work/example.json"
rehab prescribe - --athlete mei --fhir "$work/sparse.json" <<'JSON'
{"name": "陳 <Mei>", "side": "left", "scale": "0-4", "answers": {"p1": 0},
 "demographics": {"date_of_birth": "1950-02-01"}}
JSON
rehab review examples/knee-follow-up.json --athlete mei --exercises 2,12,26,31
rehab sign
rehab show --fhir "$work/signed.json"
NODE_PATH="$tools/node_modules" node checks/fhir/validate.cjs "$work"/*.json
