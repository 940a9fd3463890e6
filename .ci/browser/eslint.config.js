import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      // A game's strings have to stay text.
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
        "TemplateElement[value.raw=/dangerouslySetInnerHTML|innerHTML/]",
      ],
    },
  },
  { files: [".ci/**"], languageOptions: { globals: globals.node } },
];
