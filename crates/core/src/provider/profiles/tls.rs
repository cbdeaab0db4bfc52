//! The profile of the tls provider, which has no measured facts.

use crate::provider::Profile;

pub const PROFILE: Profile = Profile {
    name: "tls",
    is_state_only: true,
    ..Profile::DEFAULT
};
