//! Terraform's version constraints, such as `>= 5.10, < 7` and `~> 5.0`.

use crate::provider::Version;
use std::cmp::Ordering;

/// Each operator, with the results of a comparison that it accepts. An operator that starts with
/// another comes before it.
const OPERATORS: &[(&str, Operator)] = &[
    ("!=", Ordering::is_ne),
    (">=", Ordering::is_ge),
    ("<=", Ordering::is_le),
    (">", Ordering::is_gt),
    ("<", Ordering::is_lt),
    ("=", Ordering::is_eq),
    ("", Ordering::is_eq),
];

type Operator = fn(Ordering) -> bool;

/// Conditions that must all hold. The default allows every version.
#[derive(Debug, Default)]
pub struct Constraint(Vec<(Operator, Version)>);

/// Parts that are left out are zero, and a suffix such as `-beta1` is ignored.
pub fn parse_version(text: &str) -> Option<Version> {
    let numbers = text
        .trim()
        .trim_start_matches('v')
        .split(['-', '+'])
        .next()?;
    let mut parts = numbers.split('.').map(|part| part.parse::<u32>().ok());
    let mut next = || parts.next().unwrap_or(Some(0)).map(u64::from);
    Some(Version(next()?, next()?, next()?))
}

impl Constraint {
    /// A condition that cannot be read is left out.
    pub fn add(&mut self, text: &str) {
        for condition in text.split(',').map(str::trim) {
            if let Some(rest) = condition.strip_prefix("~>") {
                let Some(least @ Version(major, minor, _)) = parse_version(rest) else {
                    continue;
                };
                let limit = match rest.matches('.').count() {
                    0 | 1 => Version(major + 1, 0, 0),
                    _ => Version(major, minor + 1, 0),
                };
                self.0.push((Ordering::is_ge, least));
                self.0.push((Ordering::is_lt, limit));
            } else {
                self.0.extend(OPERATORS.iter().find_map(|(sign, operator)| {
                    Some((*operator, parse_version(condition.strip_prefix(sign)?)?))
                }));
            }
        }
    }

    pub fn allows(&self, version: Version) -> bool {
        let mut conditions = self.0.iter();
        conditions.all(|(accepts, bound)| accepts(version.cmp(bound)))
    }

    /// Some of the allowed versions: those at its bounds. A bound from above gives one for the
    /// major version below it too.
    pub fn examples(&self) -> impl Iterator<Item = Version> {
        let around = |&(_, bound @ Version(major, minor, patch)): &(Operator, Version)| {
            [
                bound,
                Version(major, minor, patch + 1),
                Version(major, 0, 0),
                Version(major.saturating_sub(1), 0, 0),
            ]
        };
        self.0.iter().flat_map(around).filter(|it| self.allows(*it))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allows_what_terraform_does() {
        for (text, version, allowed) in [
            ("~> 5.0", "5.100.0", true),
            ("~> 5.0", "6.0.0", false),
            ("~> 5", "5.100.0", true),
            ("~>5.31.0", "5.31.9", true),
            ("~> 5.31.0", "5.32.0", false),
            (">= 4.9, < 6", "5.100.0", true),
            (">= 4.9, < 6", "6.0.0", false),
            ("5.31", "5.31.0", true),
            ("= 5.31.0", "5.31.1", false),
            ("!= 6.46.0", "6.46.0", false),
            ("> 6.0.0-beta1", "6.46.0", true),
            ("latest, 99999999999999999999", "6.46.0", true),
        ] {
            let mut constraint = Constraint::default();
            constraint.add(text);
            let found = constraint.allows(parse_version(version).unwrap());
            assert_eq!(found, allowed, "{text} and {version}");
        }
    }
}
