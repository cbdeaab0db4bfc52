//! The profile of the time provider, which has no measured facts.

use crate::provider::Profile;

pub const PROFILE: Profile = Profile {
    name: "time",
    is_state_only: true,
    ..Profile::DEFAULT
};
