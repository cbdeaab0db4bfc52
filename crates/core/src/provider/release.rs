//! Identifies a release of a provider that was measured. Each profile lists its own.

use super::profile;
use std::fmt;

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u64, pub u64, pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release {
    /// The start of its types' names, such as `aws`.
    pub provider: &'static str,
    pub version: Version,
}

impl Release {
    /// The measured releases of a provider, given its name or one of its types, newest first.
    pub fn all_of(name: &str) -> impl Iterator<Item = Release> {
        let (provider, versions) = (profile(name).name, profile(name).releases);
        versions
            .iter()
            .map(move |&version| Release { provider, version })
    }

    pub fn major(self) -> u64 {
        self.version.0
    }

    pub fn is_newest(self) -> bool {
        Self::all_of(self.provider).next() == Some(self)
    }

    /// The name under which a catalog has this release's patch to a type: `aws-5_instance`.
    pub(super) fn patch_name(self, type_name: &str) -> String {
        let rest = type_name.strip_prefix(self.provider).unwrap_or(type_name);
        format!("{}-{}{rest}", self.provider, self.major())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.0, self.1, self.2)
    }
}
