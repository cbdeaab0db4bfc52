//! Providers of other versions than the newest that was measured.

mod constraint;
mod evidence;
mod in_use;
mod member;
mod selection;
mod stored;
mod upgrade;
mod widen;

pub use evidence::fits_exactly;
pub use in_use::InUse;
pub use upgrade::{upgraded, with_upgrades_of};
