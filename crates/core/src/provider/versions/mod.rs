//! Plans with a provider version other than the newest measured one.
//!
//! Only one release of each major version is measured. `evidence` tells which one a state is most
//! like, and `in_use` decides the version from that, the lock file and the constraints. `selection`
//! and `widen` adapt the nearest release's schemas to it. `stored` finds the schema to read a state
//! with, and `upgrade` converts the state's objects to the schema in use.

mod constraint;
mod evidence;
mod in_use;
mod member;
mod selection;
mod stored;
mod upgrade;
mod widen;

pub use evidence::fits_exactly;
pub use in_use::VersionInUse;
pub use upgrade::{upgraded, with_upgrades_of};
