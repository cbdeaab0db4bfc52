// Reads a zip without trusting the sizes that it gives. fflate's own reader trusts them: it works
// through gigabytes of an entry that claims to be small, and then cuts that short without a word.
import { Inflate, strFromU8 } from "fflate";

const END_OF_INDEX = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const INDEX_ENTRY = 0x02014b50;
const IS_IN_ZIP64_FIELD = 0xffffffff;
const LONGEST_COMMENT = 0xffff;
const [STORED, DEFLATED] = [0, 8];
/** Deflate unpacks to at most 1,032 times its size, so this much is at most 4 MB. */
const SLICE = 4096;

export interface Entry {
  name: string;
  /** Unpacked, as the index claims. */
  size: number;
  packed: Uint8Array;
  method: number;
  hasPassword: boolean;
}

/** Throws if the zip is damaged. */
export function entriesOf(zip: Uint8Array): Entry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = zip.length - 22;
  while (u32(end) !== END_OF_INDEX) {
    end -= 1;
    if (zip.length - 22 - end > LONGEST_COMMENT) throw new Error("no index");
  }
  const end64 = end >= 20 && u32(end - 20) === ZIP64_LOCATOR ? u64(end - 12) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);
  let at = end64 === undefined ? u32(end + 16) : u64(end64 + 48);

  const entries: Entry[] = [];
  while (entries.length < count) {
    if (u32(at) !== INDEX_ENTRY) throw new Error("no entry in the index");
    const extras = at + 46 + u16(at + 28);
    const comment = extras + u16(at + 30);
    let zip64 = extras;
    while (zip64 < comment && u16(zip64) !== 1) zip64 += 4 + u16(zip64 + 2);
    let wide = 0;
    const field = (offset: number): number =>
      u32(at + offset) === IS_IN_ZIP64_FIELD ? u64(zip64 + 4 + 8 * wide++) : u32(at + offset);
    const [size, packedSize, header] = [field(24), field(20), field(42)];
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    if (start + packedSize > zip.length) throw new Error("an entry is cut short");
    entries.push({
      name: strFromU8(zip.subarray(at + 46, extras)),
      size,
      packed: zip.subarray(start, start + packedSize),
      method: u16(at + 10),
      hasPassword: (u16(at + 8) & 1) === 1,
    });
    at = comment + u16(at + 32);
  }
  return entries;
}

/** Stops soon after `mostBytes`, and then gives what it has. Throws if the entry is unreadable. */
export function contentOf({ packed, method, hasPassword }: Entry, mostBytes: number): Uint8Array {
  if (hasPassword || (method !== STORED && method !== DEFLATED)) throw new Error("not deflate");
  if (method === STORED) return packed;
  const parts: Uint8Array[] = [];
  let size = 0;
  const inflate = new Inflate((part) => {
    parts.push(part);
    size += part.length;
  });
  for (let at = 0; at < packed.length && Math.max(at, size) <= mostBytes; at += SLICE) {
    inflate.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  const content = new Uint8Array(size);
  let filled = 0;
  for (const part of parts) {
    content.set(part, filled);
    filled += part.length;
  }
  return content;
}
