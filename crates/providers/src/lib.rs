//! Builds the measured facts of every provider in `data/` into a native program, as a [`Catalog`].

use flate2::read::DeflateDecoder;
use planlab_core::Catalog;

static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pack.bin"));

/// Where each entry's key starts, where its compressed facts start, and where it ends. Sorted by key.
static INDEX: &[[usize; 3]] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// Unpacks only the types that it is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Builtin;

fn key([start, end, _]: &[usize; 3]) -> &'static str {
    str::from_utf8(&PACK[*start..*end]).unwrap_or_default()
}

impl Catalog for Builtin {
    fn facts(&self, kind: &str, type_name: &str) -> Option<String> {
        let wanted = format!("{kind} {type_name}");
        let [_, start, end] = INDEX[INDEX
            .binary_search_by(|entry| key(entry).cmp(&wanted))
            .ok()?];
        std::io::read_to_string(DeflateDecoder::new(&PACK[start..end])).ok()
    }

    fn type_names(&self, kind: &str, provider: &str) -> Vec<String> {
        let names = INDEX
            .iter()
            .filter_map(|entry| key(entry).strip_prefix(kind)?.strip_prefix(' '));
        names
            .filter(|name| name.split('_').next() == Some(provider))
            .map(str::to_owned)
            .collect()
    }
}
