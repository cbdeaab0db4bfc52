//! Derives random-looking values, such as ids, from a text. The core has no source of randomness.

use sha2::{Digest, Sha256};

/// The same text always gives the same values.
pub struct Seed(pub String);

impl Seed {
    fn bytes(&self, purpose: &str) -> [u8; 16] {
        let digest = Sha256::digest(format!("{} {purpose}", self.0));
        std::array::from_fn(|at| digest[at])
    }

    pub fn number(&self, purpose: &str) -> u64 {
        u128::from_be_bytes(self.bytes(purpose)) as u64
    }

    /// 17 hexadecimal digits, as in the ids of AWS.
    pub fn hex(&self, purpose: &str) -> String {
        format!("0{:016x}", self.number(purpose))
    }

    pub fn uuid(&self, purpose: &str) -> String {
        uuid::Builder::from_random_bytes(self.bytes(purpose))
            .into_uuid()
            .to_string()
    }
}
