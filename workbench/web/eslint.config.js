import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["dist", "test-results"] },
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(dangerouslySetInnerHTML|innerHTML)$/]",
          message: "Recorded text is shown as text.",
        },
      ],
    },
  },
);
