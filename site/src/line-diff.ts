import { Change, diff } from "@codemirror/merge";

/**
 * Compares whole lines, as a pull request does. The merge view's own diff compares characters,
 * and can show one name taken out of a list as a change to two lines.
 */
export function lineDiff(before: string, after: string): readonly Change[] {
  const codes = new Map<string, string>();
  const [a, b] = [encode(before, codes), encode(after, codes)];
  return diff(a.text, b.text, { scanLimit: 2000 }).map(
    (change) =>
      new Change(
        a.startOf(change.fromA),
        a.startOf(change.toA),
        b.startOf(change.fromB),
        b.startOf(change.toB),
      ),
  );
}

interface Encoded {
  /** One character for each line. */
  text: string;
  startOf(line: number): number;
}

function encode(source: string, codes: Map<string, string>): Encoded {
  const starts: number[] = [];
  let text = "";
  for (const { 0: line, index } of source.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const code = codes.get(line) ?? String.fromCharCode(codes.size);
    codes.set(line, code);
    text += code;
    starts.push(index);
  }
  return { text, startOf: (line) => starts[line] ?? source.length };
}
