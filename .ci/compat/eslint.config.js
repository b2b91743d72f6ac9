import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

function isSupported({ __compat }) {
  const ranges = [__compat.support.safari_ios].flat();
  const isWhole = (range) => !range.prefix && !range.alternative_name && !range.flags && !range.version_removed;
  return ranges.some((range) => isWhole(range) && parseFloat(String(range.version_added).replace("≤", "")) <= 15.4);
}

// The plugin knows `navigator.x` and other globals, but not the type of `form` in `form.requestSubmit`.
// So a member of an element or of a built-in object is refused by name, unless some supported type has it.
function findMissingMembers() {
  const types = Object.entries({ ...api, ...javascript.builtins });
  const members = types.flatMap(([type, each]) =>
    Object.entries(each)
      .filter(([, data]) => data.__compat)
      .map(([name, data]) => ({ type, name: name.replace(/_static$/, ""), data })),
  );
  const supported = new Set(members.filter(({ data }) => isSupported(data)).map(({ name }) => name));
  const isCommon = (type) => type in javascript.builtins || /(Element|^Document|^Window|^Node|^URL.*)$/.test(type);
  const missing = members.filter(({ type, name }) => isCommon(type) && !supported.has(name));
  return [...new Set(missing.map(({ name }) => name))];
}

const missing = findMissingMembers();
const events = missing.filter((name) => name.endsWith("_event")).map((name) => name.replace("_event", ""));
const message = "iOS 15.4 doesn't have this.";

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "script" },
    settings: { browsers: ["ios_saf 15.4"] },
    rules: {
      "no-restricted-properties": ["error", ...missing.map((property) => ({ property, message }))],
      "no-restricted-syntax": [
        "error",
        { selector: `CallExpression > Literal:first-child[value=/^(${events.join("|")})$/]`, message },
        // The one piece of ES2022's syntax that came later.
        { selector: "StaticBlock", message },
      ],
    },
  },
];
