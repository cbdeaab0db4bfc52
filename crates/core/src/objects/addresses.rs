//! Takes an address apart into its block and its keys. A "level" counts the keys from the outermost
//! module call, so in `module.a[0].aws_eip.b["x"]` level 0 is `0` and level 1 is `"x"`.

use crate::address::{Address, Key};
use std::fmt::Write;

/// The keys of an address, outermost first. The last is the resource's own.
pub fn keys(address: &Address) -> impl Iterator<Item = &Key> {
    let calls = address.module.0.iter();
    calls.map(|step| &step.key).chain([&address.key])
}

/// The keys that show in an address, which leaves out blocks with no `count` or `for_each`.
pub fn written_keys(address: &Address) -> impl Iterator<Item = &Key> {
    keys(address).filter(|key| **key != Key::None)
}

pub fn key_at(address: &Address, level: usize) -> &Key {
    keys(address).nth(level).unwrap_or(&address.key)
}

pub fn with_key_at(address: &Address, level: usize, key: Key) -> Address {
    let mut steps = address.module.0.to_vec();
    let Some(step) = steps.get_mut(level) else {
        return address.with_key(key);
    };
    step.key = key;
    Address {
        module: crate::address::ModulePath(steps.into()),
        ..address.clone()
    }
}

/// The address of the block, with no keys.
pub fn block(address: &Address) -> String {
    let mut name = String::with_capacity(64);
    for call in address.module.calls() {
        name.extend(["module.", call, "."]);
    }
    let _ = write!(name, "{}", address.resource);
    name
}

/// The address without its last written key, which is a name for all the instances that differ
/// from it only in that key.
pub fn siblings(address: &Address) -> String {
    let keyed = keys(address).zip(0..).filter(|(key, _)| **key != Key::None);
    let level = keyed.last().map_or(usize::MAX, |(_, level)| level);
    with_key_at(address, level, Key::None).to_string()
}
