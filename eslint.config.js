import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["test-rigs/**"], languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
