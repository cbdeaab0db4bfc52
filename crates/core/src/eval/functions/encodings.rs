//! Text to and from Base64, URL escapes and other character sets.

use super::{Arguments, Function, Kind, Param, gzip};
use crate::diagnostic::Result;
use crate::value::Value;
use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use std::fmt::Write;

const TEXT: Param = Param::string("text");
const ENCODING: Param = Param::string("encoding");

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

pub const FUNCTIONS: &[Function] = &[
    Function::new("base64encode", &[TEXT], Kind::String, |args| {
        Ok(to_base64(args.string(0).as_bytes()))
    }),
    Function::new("base64decode", &[TEXT], Kind::String, |args| {
        let bytes = from_base64(args.string(0)).ok_or_else(|| args.failed_at(0, NOT_BASE64))?;
        let text = String::from_utf8(bytes)
            .map_err(|_| args.failed("the decoded bytes are not UTF-8 text"))?;
        Ok(text.into())
    }),
    Function::new("base64gzip", &[TEXT], Kind::String, |args| {
        let bytes = args.string(0).as_bytes();
        args.charge(500 + bytes.len() as u64)?;
        Ok(to_base64(&gzip::compress(bytes)))
    }),
    Function::new("urlencode", &[TEXT], Kind::String, urlencode),
    Function::new(
        "textencodebase64",
        &[TEXT, ENCODING],
        Kind::String,
        |args| {
            let bytes = Charset::named(args)?.encode(args.string(0));
            Ok(to_base64(&bytes.ok_or_else(|| {
                args.invalid(0, "it has characters that the encoding lacks")
            })?))
        },
    ),
    Function::new(
        "textdecodebase64",
        &[TEXT, ENCODING],
        Kind::String,
        |args| {
            let charset = Charset::named(args)?;
            let bytes = from_base64(args.string(0)).ok_or_else(|| args.invalid(0, NOT_BASE64))?;
            let text = charset
                .decode(bytes)
                .filter(|text| !text.contains(UNDEFINED));
            Ok(text
                .ok_or_else(|| args.invalid(0, "its bytes are not valid in that encoding"))?
                .into())
        },
    ),
];

pub(super) const NOT_BASE64: &str = "it is not valid Base64";

pub(super) fn to_base64(bytes: &[u8]) -> Value {
    BASE64.encode(bytes).into()
}

pub(super) fn from_base64(text: &str) -> Option<Vec<u8>> {
    BASE64.decode(text.replace(['\r', '\n'], "")).ok()
}

fn urlencode(args: &Arguments) -> Result<Value> {
    let mut encoded = String::new();
    for byte in args.string(0).bytes() {
        let _ = match byte {
            b' ' => encoded.write_char('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => {
                encoded.write_char(byte.into())
            }
            _ => write!(encoded, "%{byte:02X}"),
        };
    }
    Ok(encoded.into())
}

const UNDEFINED: char = char::REPLACEMENT_CHARACTER;

/// Only the encodings that need no tables.
#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    /// Big-endian, with a byte order mark.
    Utf16,
    Utf16Be,
    Utf16Le,
    OneByte(fn(u8) -> char),
}

fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    let special = byte
        .checked_sub(128)
        .and_then(|at| FROM_128.chars().nth(at.into()));
    special.unwrap_or(byte.into())
}

fn latin_9(byte: u8) -> char {
    let at = b"\xa4\xa6\xa8\xb4\xb8\xbc\xbd\xbe"
        .iter()
        .position(|changed| *changed == byte);
    at.and_then(|at| "€ŠšŽžŒœŸ".chars().nth(at))
        .unwrap_or(byte.into())
}

impl Charset {
    fn named(args: &Arguments) -> Result<Charset> {
        Ok(match &*args.string(1).trim().to_ascii_lowercase() {
            "utf-8" => Charset::Utf8,
            "utf-16" => Charset::Utf16,
            "utf-16be" => Charset::Utf16Be,
            "utf-16le" => Charset::Utf16Le,
            "iso-8859-1" | "iso_8859-1" | "latin1" | "l1" => Charset::OneByte(char::from),
            "iso-8859-15" | "iso_8859-15" | "latin-9" => Charset::OneByte(latin_9),
            "windows-1252" => Charset::OneByte(windows_1252),
            "us-ascii" => Charset::OneByte(|byte| {
                if byte.is_ascii() {
                    byte.into()
                } else {
                    UNDEFINED
                }
            }),
            _ => {
                return Err(args.context.uncatchable(args
                    .invalid(1, "it is not an encoding that planlab knows")
                    .hint(
                        "Use UTF-8, UTF-16, UTF-16LE, UTF-16BE, US-ASCII, ISO-8859-1, ISO-8859-15 \
                         or windows-1252.",
                    )));
            }
        })
    }

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Charset::Utf8 => Some(text.into()),
            Charset::Utf16 => Charset::Utf16Be.encode(&format!("\u{feff}{text}")),
            Charset::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Charset::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Charset::OneByte(decode) => {
                let encode = |character: char| {
                    let mut candidates = u8::try_from(character).into_iter().chain(128..=255);
                    candidates.find(|byte| decode(*byte) == character && character != UNDEFINED)
                };
                text.chars().map(encode).collect()
            }
        }
    }

    fn decode(self, bytes: Vec<u8>) -> Option<String> {
        match self {
            Charset::Utf8 => String::from_utf8(bytes).ok(),
            Charset::Utf16 | Charset::Utf16Be | Charset::Utf16Le => {
                let (big_endian, bytes) = match (self, &bytes[..]) {
                    (Charset::Utf16, [0xfe, 0xff, rest @ ..]) => (true, rest),
                    (Charset::Utf16, [0xff, 0xfe, rest @ ..]) => (false, rest),
                    (_, all) => (!matches!(self, Charset::Utf16Le), all),
                };
                let (pairs, []) = bytes.as_chunks() else {
                    return None;
                };
                let units = pairs.iter().copied().map(if big_endian {
                    u16::from_be_bytes
                } else {
                    u16::from_le_bytes
                });
                char::decode_utf16(units).map(|unit| unit.ok()).collect()
            }
            Charset::OneByte(decode) => Some(bytes.into_iter().map(decode).collect()),
        }
    }
}
