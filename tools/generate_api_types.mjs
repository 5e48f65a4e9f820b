// Writes the browser code's types from the OpenAPI document, or with --check says if they are stale.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const WEB = new URL("../web/letterhall_web/", import.meta.url);
const TYPES = new URL("static/js/lib/api-types.d.ts", WEB);

const { components } = JSON.parse(readFileSync(new URL("api/openapi.json", WEB), "utf8"));
const { schemas } = components;

// Only requests leave options unset, and a board's code is given only the views of its own game.
for (const name of ["Options", "GameView"]) {
  schemas[name].required = Object.keys(schemas[name].properties);
}
for (const name of ["words", "challenge", "rated", "listed"]) {
  const option = schemas.Options.properties[name];
  option.type = [option.type].flat()[0];
  option.enum &&= option.enum.filter((choice) => choice !== null);
}
// Each is one message in the protos, and scripts read it without first asking for its kind.
for (const name of ["Action", "Clock"]) schemas[name] = merged(schemas[name].oneOf);
schemas.Action.properties.tiles.items = { $ref: "#/components/schemas/PlacedTile" };

function merged(kinds) {
  const properties = Object.assign({}, ...kinds.map((kind) => kind.properties));
  if (properties.type) properties.type = { enum: kinds.flatMap((k) => k.properties.type.enum) };
  const required = kinds[0].required.filter((key) => kinds.every((k) => k.required.includes(key)));
  return { type: "object", properties, required };
}

// A description beside a reference would make a numbered copy of the type that it refers to.
const withPlainReferences = (_key, value) => (value?.$ref ? { $ref: value.$ref } : value);
const everything = {
  anyOf: Object.keys(schemas).map((name) => ({ $ref: `#/components/schemas/${name}` })),
  components: { schemas },
};
for (const [name, schema] of Object.entries(schemas)) schema.title = name;

const text = await compile(JSON.parse(JSON.stringify(everything), withPlainReferences), "Message", {
  additionalProperties: false,
  bannerComment: "// Generated from openapi.json by `make protos`. Do not edit.",
  style: { printWidth: 100 },
});

if (!process.argv.includes("--check")) {
  writeFileSync(TYPES, text);
} else if (readFileSync(TYPES, "utf8") !== text) {
  console.error("The browser code's types are stale. Run `make protos`.");
  process.exit(1);
}
