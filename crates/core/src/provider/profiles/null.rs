//! The profile of the null provider, which has no measured facts.

use crate::provider::Profile;

pub const PROFILE: Profile = Profile {
    name: "null",
    is_state_only: true,
    type_synonyms: &[("null_resource", "terraform_data")],
    ..Profile::DEFAULT
};
