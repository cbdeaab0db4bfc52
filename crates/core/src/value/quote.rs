//! Strings in quotes, with Go's escapes, as Terraform prints them.

use std::fmt::Write;

pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_quoted(&mut quoted, text);
    quoted
}

/// `${` stays as it is, which it would not in HCL.
pub fn push_quoted(out: &mut String, text: &str) {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
    let (plain, rest) = text.split_at(text.bytes().take_while(is_plain).count());
    out.extend(["\"", plain]);
    for character in rest.chars() {
        let code = u32::from(character);
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            ' '..='~' => out.push(character),
            '\x07'..='\r' => out.extend(['\\', char::from(b"abtnvfr"[code as usize - 7])]),
            ..='\x7f' => _ = write!(out, "\\x{code:02x}"),
            _ if is_printable(character) => out.push(character),
            ..='\u{ffff}' => _ = write!(out, "\\u{code:04x}"),
            _ => _ = write!(out, "\\U{code:08x}"),
        }
    }
    out.push('"');
}

/// Rust and Go agree on what is printable, except that Rust escapes an accent that comes first.
fn is_printable(character: char) -> bool {
    format!("a{character}").escape_debug().count() == 2
}
