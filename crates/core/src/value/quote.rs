//! Strings in quotes, with Go's escapes, as Terraform prints them.

use std::fmt::Write;

pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            ' '..='~' => quoted.write_char(character),
            '\x07'..='\r' => write!(quoted, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            ..='\x7f' => write!(quoted, "\\x{code:02x}"),
            _ if is_printable(character) => quoted.write_char(character),
            ..='\u{ffff}' => write!(quoted, "\\u{code:04x}"),
            _ => write!(quoted, "\\U{code:08x}"),
        };
    }
    quoted.push('"');
    quoted
}

/// Rust and Go agree on what is printable, except that Rust escapes an accent that comes first.
fn is_printable(character: char) -> bool {
    format!("a{character}").escape_debug().count() == 2
}
