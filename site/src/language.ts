import { hclLanguage } from "codemirror-lang-hcl";

/**
 * HCL, for colour. Thousands of nested brackets overflow the stack as the tree is built, which
 * would take the app down on each visit to that draft. Such a file goes without colour.
 */
export const hcl = hclLanguage.configure({
  wrap: (parse, input) => ({
    advance() {
      try {
        return parse.advance();
      } catch {
        return hclLanguage.parser.parse(" ".repeat(input.length));
      }
    },
    stopAt: (position) => parse.stopAt(position),
    get parsedPos() {
      return parse.parsedPos;
    },
    get stoppedAt() {
      return parse.stoppedAt;
    },
  }),
});
