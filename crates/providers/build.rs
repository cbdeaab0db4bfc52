//! Repacks each provider's facts with one compressed entry for each type, and an index of them.

use flate2::Compression;
use flate2::read::{DeflateEncoder, GzDecoder};
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    let mut entries = BTreeMap::new();
    for file in fs::read_dir("data")? {
        for line in BufReader::new(GzDecoder::new(File::open(file?.path())?)).lines() {
            let line = line?;
            // A line starts {"kind":"resource","type":"aws_vpc", so it need not be parsed.
            let mut strings = line.split('"').skip(3).step_by(4).map(str::to_owned);
            let key = strings
                .next()
                .zip(strings.next())
                .ok_or("a line without a kind and a type")?;
            let mut packed = Vec::new();
            DeflateEncoder::new(line.as_bytes(), Compression::default())
                .read_to_end(&mut packed)?;
            entries.insert(key, packed);
        }
    }
    // Offsets in place of references, which the loader would have to relocate at every start.
    let (mut pack, mut index) = (Vec::new(), String::from("&["));
    for ((kind, type_name), packed) in entries {
        let start = pack.len();
        pack.extend(format!("{kind} {type_name}").into_bytes());
        write!(
            index,
            "[{start}, {}, {}],",
            pack.len(),
            pack.len() + packed.len()
        )?;
        pack.extend(packed);
    }
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    fs::write(out.join("pack.bin"), pack)?;
    Ok(fs::write(out.join("index.rs"), index + "]")?)
}
