//! A draft as the fragment of a link: `share=2.`, and its text in zlib and URL-safe base64.

use crate::draft::{Unreadable, VERSION, check_version};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use std::io::Read;

/// Tells a shared link from an ordinary anchor.
pub const START: &str = "share=";
const MOST_BYTES: usize = 8_000_000;
/// Chromium opens no address of more than 2 MB.
const MOST_CHARACTERS: usize = 2_000_000;

/// Makes no link that [`read`] would refuse.
pub fn write(draft: &str) -> Result<String, Unreadable> {
    let mut packed = Vec::new();
    ZlibEncoder::new(draft.as_bytes(), Compression::best())
        .read_to_end(&mut packed)
        .expect("memory can be read");
    // Otherwise it might end in `-` or `_`, which chat programs take for punctuation.
    if packed.len().is_multiple_of(3) {
        packed.push(0);
    }
    let fragment = format!("{START}{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
    read(&fragment).map(|_| fragment)
}

/// The text in a fragment, which is given without its `#`. `Workbench::from_draft` checks that.
pub fn read(fragment: &str) -> Result<String, Unreadable> {
    if fragment.len() > MOST_CHARACTERS {
        return Err(Unreadable::TooLarge);
    }
    let parts = fragment
        .strip_prefix(START)
        .and_then(|it| it.split_once('.'));
    let (version, encoded) = parts.ok_or(Unreadable::Damaged)?;
    check_version(version.parse().map_err(damaged)?)?;
    // The sentence that a link was copied from may have left its punctuation on it.
    let encoded = encoded.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
    let packed = URL_SAFE_NO_PAD.decode(encoded).map_err(damaged)?;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&packed[..])
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    if bytes.len() > MOST_BYTES {
        return Err(Unreadable::TooLarge);
    }
    String::from_utf8(bytes).map_err(damaged)
}

fn damaged<Error>(_: Error) -> Unreadable {
    Unreadable::Damaged
}

/// Why a link cannot be opened, for the reader.
pub fn cannot_read(reason: Unreadable) -> String {
    let reason = match reason {
        Unreadable::Damaged => "This link is cut short or damaged. Ask for it again, whole.".into(),
        Unreadable::Newer => {
            "This link was made by a newer release of planlab. Reload the page to get that.".into()
        }
        Unreadable::TooLarge => format!("This link holds too much. {}", limits()),
    };
    format!("{reason} Your own work is as you left it.")
}

pub fn cannot_write() -> String {
    format!("This is too much for a link. {}", limits())
}

fn limits() -> String {
    let [packed, unpacked] = [MOST_CHARACTERS, MOST_BYTES].map(|bytes| bytes / 1_000_000);
    format!("The limit is {packed} MB, and {unpacked} MB unpacked.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::ready_workbench;
    use crate::workbench::Workbench;

    fn packed(text: impl Read) -> String {
        let mut packed = Vec::new();
        let mut encoder = ZlibEncoder::new(text, Compression::fast());
        encoder.read_to_end(&mut packed).unwrap();
        packed.resize(packed.len() / 3 * 3 + 4, 0);
        format!("share=1.{}", URL_SAFE_NO_PAD.encode(packed))
    }

    #[test]
    fn a_link_outlasts_the_punctuation_around_it() {
        let mut workbench = ready_workbench();
        for length in 0..200 {
            workbench.edit(&format!("é{}", length * 7919));
            let draft = workbench.to_draft();
            let link = write(&draft).unwrap();
            assert!(link.ends_with(|it: char| it.is_ascii_alphanumeric()));
            assert_eq!(read(&format!("{link}).")), Ok(draft));
        }
    }

    #[test]
    fn a_cut_or_changed_link_never_opens_as_other_work() {
        let draft = ready_workbench().to_draft();
        let link = write(&draft).unwrap();
        for position in 0..link.len() {
            let changed = format!("{}A{}", &link[..position], &link[position + 1..]);
            for link in [&link[..position], &changed] {
                let opened = read(link);
                assert!(opened == Err(Unreadable::Damaged) || opened.unwrap() == draft);
            }
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let bomb = packed(std::io::repeat(b' ').take(MOST_BYTES as u64 + 1));
        assert_eq!(read(&bomb), Err(Unreadable::TooLarge));
        assert_eq!(read("share=3.anything"), Err(Unreadable::Newer));
        let newer = packed(&br#"{"version":3}"#[..]);
        let opened = Workbench::from_draft(&read(&newer).unwrap(), &[]);
        assert_eq!(opened.err(), Some(Unreadable::Newer));
        assert_eq!(read(&packed(&b"\xff"[..])), Err(Unreadable::Damaged));
    }
}
