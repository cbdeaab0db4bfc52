//! What the provider data cannot say about particular types.

mod amendments;
mod conditions;
mod derived;
mod policy;
mod recorded;
mod spelling;
mod tags;
mod upgrades;

pub use amendments::amend;
pub use conditions::condition;
pub use derived::{is_ignored, with_derived_arguments, with_recomputed};
pub use recorded::is_recorded;
pub use spelling::{as_stored, identity, keeping_old_spelling};
pub use tags::{with_all_tags, with_former_default_tags};
pub use upgrades::{is_stored_as_digest, with_known_after_upgrade};

/// Type names, separated by spaces. A `*` at the end of one stands for any ending.
type Types = &'static str;

/// Dotted member names, separated by spaces. A `*` at the start of one stands for any beginning.
type Members = &'static str;

fn covers(types: Types, members: Members, type_name: &str, dotted: &str) -> bool {
    let is_type = |pattern: &str| {
        pattern
            .strip_suffix('*')
            .map_or(pattern == type_name, |start| type_name.starts_with(start))
    };
    let is_member = |pattern: &str| {
        pattern
            .strip_prefix('*')
            .map_or(pattern == dotted, |end| dotted.ends_with(end))
    };
    types.split(' ').any(is_type) && members.split(' ').any(is_member)
}
