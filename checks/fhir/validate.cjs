// Holds each FHIR bundle named on the command line to two independent R4 validators.
const assert = require("node:assert");
const { readFileSync } = require("node:fs");
const medplum = require("@medplum/core");
const { readJson } = require("@medplum/definitions");
const { Fhir } = require("fhir");

for (const part of ["types", "resources"]) {
  medplum.indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${part}.json`));
}
const fhir = new Fhir();

const validators = {
  medplum(bundle) {
    try {
      const resources = [bundle, ...bundle.entry.map((entry) => entry.resource)];
      const issues = resources.flatMap((resource) => medplum.validateResource(resource));
      return issues.filter((issue) => issue.severity === "error");
    } catch (error) {
      return [error.message];
    }
  },
  fhir(bundle) {
    const { messages } = fhir.validate(bundle, { errorOnUnexpected: true });
    return messages.filter((message) => ["error", "fatal"].includes(message.severity));
  },
};

const files = process.argv.slice(2);
assert(files.length > 0, "name the bundles to check");
for (const file of files) {
  const text = readFileSync(file, "utf8");
  const bundle = JSON.parse(text);
  const urls = new Set(bundle.entry.map((entry) => entry.fullUrl));
  assert.equal(urls.size, bundle.entry.length, `${file} repeats a fullUrl`);
  for (const [, target] of text.matchAll(/"reference": "(.*?)"/g)) {
    assert(urls.has(target), `${file} refers to ${target}, which it doesn't hold`);
  }
  const broken = JSON.parse(text);
  delete broken.entry.at(-1).resource.intent;
  for (const [name, faults] of Object.entries(validators)) {
    assert.deepEqual(faults(bundle), [], `${name} refuses ${file}`);
    assert(faults(broken).length > 0, `${name} passes a care plan with no intent`);
  }
}
console.log(`${files.length} bundles pass both validators`);
