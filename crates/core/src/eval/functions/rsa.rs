//! `rsadecrypt`. A cryptography crate would outweigh all the other functions, and nothing here
//! needs to resist an observer: the key is the reader's own, in their own tab.

use super::encodings::{NOT_BASE64, from_base64};
use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::value::Value;
use num_bigint::BigUint;

pub const FUNCTIONS: &[Function] = &[Function::new(
    "rsadecrypt",
    &[Param::string("ciphertext"), Param::string("key")],
    Kind::String,
    rsadecrypt,
)];

fn rsadecrypt(args: &Arguments) -> Result<Value> {
    let ciphertext = from_base64(args.string(0)).ok_or_else(|| args.invalid(0, NOT_BASE64))?;
    let (modulus, exponent) = private_key(args.string(1)).ok_or_else(|| {
        let error = args.invalid(
            1,
            "it is not an RSA private key in PEM form, without a passphrase",
        );
        match args.string(1).contains("BEGIN OPENSSH") {
            true => args.context.uncatchable(
                error.hint("planlab cannot read OpenSSH's form. Convert it: ssh-keygen -p -m PEM."),
            ),
            false => error,
        }
    })?;
    args.context.charge(
        modulus
            .bits()
            .saturating_pow(2)
            .saturating_mul(exponent.bits())
            >> 16,
        args.span,
    )?;
    let padded = BigUint::from_bytes_be(&ciphertext)
        .modpow(&exponent, &modulus)
        .to_bytes_be();
    // PKCS #1 pads with the bytes 0 and 2, then at least eight that are not zero, then a zero.
    let is_padded = padded[0] == 2 && padded.len() as u64 + 1 == modulus.bits().div_ceil(8);
    match padded.iter().position(|byte| *byte == 0) {
        Some(end @ 9..) if is_padded => Ok(String::from_utf8_lossy(&padded[end + 1..])
            .into_owned()
            .into()),
        _ => Err(args.failed("this key does not decrypt this text")),
    }
}

/// The modulus and private exponent of a key in PKCS #1 or PKCS #8.
fn private_key(pem: &str) -> Option<(BigUint, BigUint)> {
    let der = from_base64(&pem.split("-----").nth(2)?.replace([' ', '\t'], ""))?;
    let mut fields = sequence(&der)?;
    if let [_version, _algorithm, key] = fields[..] {
        fields = sequence(key)?;
    }
    let number = |at: usize| fields.get(at).map(|bytes| BigUint::from_bytes_be(bytes));
    number(1)
        .filter(|modulus| modulus.bits() > 0)
        .zip(number(3))
}

/// The contents of each field of a DER sequence.
fn sequence(der: &[u8]) -> Option<Vec<&[u8]>> {
    let (mut rest, _) = field(der)?;
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let (contents, after) = field(rest)?;
        fields.push(contents);
        rest = after;
    }
    Some(fields)
}

/// The contents of the first field, and what follows it.
fn field(der: &[u8]) -> Option<(&[u8], &[u8])> {
    match der {
        [_, length @ ..=0x7f, rest @ ..] | [_, 0x81, length, rest @ ..] => {
            rest.split_at_checked((*length).into())
        }
        [_, 0x82, high, low, rest @ ..] => {
            rest.split_at_checked(u16::from_be_bytes([*high, *low]).into())
        }
        _ => None,
    }
}
