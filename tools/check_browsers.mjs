// Fails on anything in the site's styles, scripts or templates that the oldest supported browsers
// lack, by MDN's compatibility data. Stylesheets are checked as they are served.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as cssTree from "css-tree";

const SITE = "web/letterhall_web";
const OLDEST = JSON.parse(readFileSync(join(SITE, "app/oldest_browsers.json"), "utf8"));
const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** What a page does well without, or looks for before it is used. */
const OPTIONAL = new Set([
  ":-moz-range-thumb",
  ":-webkit-slider-thumb",
  "-webkit-tap-highlight-color",
  "-webkit-text-size-adjust",
  "accent-color",
  "autocapitalize",
  "blocking",
  "cursor",
  "overflow-clip-margin",
  "scrollbar-width",
  "text-wrap",
  "Notification",
  ".getNotifications",
  ".pushManager",
  ".setAppBadge",
  ".share",
  ".showNotification",
  ".userActivation",
]);

const LOWER = `import sys; from letterhall_web.app.stylesheets import lowered; import json
print(json.dumps([lowered(open(name).read(), name) for name in sys.argv[1:]]))`;

/** The first of the oldest browsers that lacks a feature, if MDN knows the feature. */
function lacking(feature) {
  return Object.keys(OLDEST).find((browser) => {
    const statements = [feature?.__compat?.support[browser] ?? []].flat();
    const holds = ({ version_added: added, flags }) =>
      added && !flags && Number.parseFloat(added.replace("≤", "")) <= Number(OLDEST[browser]);
    return statements.length > 0 && !statements.some(holds);
  });
}

function* styleFeatures(source) {
  const found = [];
  const use = (name, feature) => found.push([name, [feature]]);
  cssTree.walk(cssTree.parse(source, { parseCustomProperty: true }), function (node) {
    const { type, name, property, unit } = node;
    const within = this.declaration?.property;
    if (OPTIONAL.has(within)) return;
    if (type === "Declaration") use(property, css.properties[property]);
    else if (type === "Identifier" && within)
      use(`${within}: ${name}`, css.properties[within]?.[name]);
    else if (type === "Function") use(`${name}()`, css.types[name] ?? css.types.color[name]);
    else if (type === "Dimension") use(`the unit ${unit}`, css.types.length[unit]);
    else if (type === "Atrule") use(`@${name}`, css["at-rules"][name]);
    else if (type.startsWith("Pseudo")) use(`:${name}`, css.selectors[name]);
    else if (type === "NestingSelector") use("nesting", css.selectors.nesting);
  });
  yield* found;
  // Safari took these up together with ranges.
  if (/@media[^{]*not ?\(/.test(source))
    yield ["@media not (…)", [css["at-rules"].media.range_syntax]];
}

/** Each name that a usable interface has as a member, with everything that it may mean. */
function membersByName() {
  const members = new Map();
  for (const owner of [...Object.values(api), ...Object.values(javascript.builtins)]) {
    if (lacking(owner)) continue;
    for (const [key, feature] of Object.entries(owner)) {
      const name = key.replace(/_static$/, "");
      members.set(name, [...(members.get(name) ?? []), feature]);
    }
  }
  return members;
}

const MEMBERS = membersByName();

function attribute(tag, name) {
  return [name, [html.elements[tag]?.[name] ?? html.global_attributes[name]]];
}

/** The names that the scripts give to members of their own. */
function ownNames(trees) {
  const names = new Set();
  for (const tree of trees) {
    full(tree, ({ key, properties }) => {
      for (const each of [key, ...(properties ?? []).map(({ key }) => key)]) names.add(each?.name);
    });
  }
  return names;
}

/** Without types, a member is faulted only if nothing of its name would work. */
function* scriptFeatures(tree, own) {
  const found = [];
  full(tree, (node) => {
    const { type, name, object, property } = node;
    if (type === "Identifier" && /^[A-Z]/.test(name)) {
      found.push([name, [api[name] ?? javascript.builtins[name]]]);
    } else if (type === "MemberExpression" && property.type === "Identifier" && !node.computed) {
      const owner = api[object.name] ?? javascript.builtins[object.name];
      const exact = owner?.[`${property.name}_static`] ?? owner?.[property.name];
      const isOwn = own.has(property.name) || (object.property ?? object).name === "dataset";
      if (OPTIONAL.has(object.name) || (isOwn && !exact)) return;
      found.push([`.${property.name}`, exact ? [exact] : MEMBERS.get(property.name)]);
    } else if (node.callee?.name === "el") {
      const [tag, attributes] = node.arguments;
      for (const { key } of attributes?.properties ?? [])
        found.push(attribute(tag.value, key?.name));
    } else if (type === "StaticBlock") {
      found.push(["static {}", [javascript.classes.static.initialization_blocks]]);
    } else if (/\(\?<[=!]/.test(node.regex?.pattern)) {
      found.push(["lookbehind", [javascript.regular_expressions.lookbehind_assertion]]);
    }
  });
  yield* found;
}

function* markupFeatures(source) {
  for (const [, tag, rest] of source.matchAll(/<([a-z]+)((?:"[^"]*"|[^">])*)>/g)) {
    yield [`<${tag}>`, [html.elements[tag]]];
    for (const name of rest.replace(/"[^"]*"|\{%.*?%\}/g, "").match(/[a-z-]+/g) ?? []) {
      yield attribute(tag, name);
    }
  }
}

const files =
  process.argv.length > 2
    ? process.argv.slice(2)
    : readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
const served = JSON.parse(execFileSync(".venv/bin/python", ["-c", LOWER, ...ending(".css")]));
const read = (file) => readFileSync(file, "utf8");
const trees = ending(".js").map((js) =>
  parse(read(js), { ecmaVersion: 2022, sourceType: "module" }),
);
const own = ownNames(trees);
const uses = [
  ...ending(".css").map((file, index) => [file, styleFeatures(served[index])]),
  ...ending(".js").map((file, index) => [file, scriptFeatures(trees[index], own)]),
  ...ending(".html").map((file) => [file, markupFeatures(read(file))]),
];

const faults = new Set();
for (const [file, features] of uses) {
  for (const [name, meanings] of features) {
    if (OPTIONAL.has(name) || !meanings?.every(lacking)) continue;
    const browser = lacking(meanings[0]);
    faults.add(`${file}: ${browser} ${OLDEST[browser]} lacks ${name}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.size > 0 ? 1 : 0;
