// CodeMirror would add its styles in a <style> element, which a strict Content-Security-Policy
// refuses. Sheets made by a script are allowed.
import { StyleModule } from "style-mod";

const sheets = new WeakMap<StyleModule, CSSStyleSheet>();

function sheetOf(module: StyleModule): CSSStyleSheet {
  const known = sheets.get(module);
  if (known) return known;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(module.getRules());
  sheets.set(module, sheet);
  return sheet;
}

export function adoptEditorStyles(): void {
  // Each editor names all its modules each time, in the order that they have to apply in.
  StyleModule.mount = (_root, modules): void => {
    const named = [modules].flat().map(sheetOf);
    const others = document.adoptedStyleSheets.filter((it) => !named.includes(it));
    document.adoptedStyleSheets = [...others, ...named];
  };
}
