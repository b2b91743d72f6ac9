// An older iPhone ignores these, and loses only polish or speed.
const harmless = [
  "at-rules.page",
  "at-rules.page.size",
  "properties.contain-intrinsic-block-size",
  "properties.content-visibility",
  "properties.field-sizing",
  "properties.overflow-clip-margin",
  "properties.resize",
  "properties.scrollbar-width",
  "selectors.-moz-progress-bar",
  // It works in a grid, which is where we use it.
  "properties.align-content.flex_context.start_end",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist: ["ios_saf 15.4"], allow: { features: harmless, partialImplementation: true } },
    ],
    // What the plugin doesn't see.
    "max-nesting-depth": 0,
    "function-disallowed-list": ["light-dark"],
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "declaration-property-value-disallowed-list": { "/^grid/": ["/subgrid/"] },
  },
};
