//! Files that are not text. Each is held as base64 behind a prefix that no text file can have, so
//! that it is renamed, deleted, compared and saved like any other file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const MARK: &str = "\0base64:";

/// Stands for a file of which only the name was saved or shared.
pub const NAME_ONLY: &str = "\0name only";

/// The bytes as they stand among the files.
pub fn to_text(bytes: &[u8]) -> String {
    match as_plain_text(bytes) {
        Some(text) => text.to_owned(),
        None => format!("{MARK}{}", STANDARD.encode(bytes)),
    }
}

pub fn as_plain_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|it| !it.contains('\0'))
}

pub fn to_bytes(text: &str) -> Option<Vec<u8>> {
    match text.strip_prefix(MARK) {
        Some(encoded) => STANDARD.decode(encoded).ok(),
        None => (text != NAME_ONLY).then(|| text.into()),
    }
}

pub fn is_binary(text: &str) -> bool {
    text.starts_with(MARK)
}

/// What the editor shows in place of a file that cannot be edited.
pub fn placeholder(text: &str) -> Option<&'static str> {
    match text {
        NAME_ONLY => Some("# Only this file's name was saved or shared. Bring the file again."),
        _ if is_binary(text) => Some("# This file is not text. The plan reads it as it is."),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_as_they_were() {
        let marked = format!("{MARK}AAAA");
        for bytes in [
            b"plain",
            &b""[..],
            b"PK\x03\x04\0\xff",
            marked.as_bytes(),
            NAME_ONLY.as_bytes(),
        ] {
            assert_eq!(to_bytes(&to_text(bytes)).unwrap(), bytes);
        }
        assert_eq!(to_bytes(NAME_ONLY), None);
    }
}
