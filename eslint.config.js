import js from "@eslint/js";
import globals from "globals";

export default [
  // The plain scripts beside the studio's page come under these checks as each is rewritten as a module.
  { ignores: [".venv/", ".links/", "build/", "packs/", "service/studio/*.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
