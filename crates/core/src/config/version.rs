//! Version numbers, and constraints on them such as `~> 5.0, != 5.3.1`.

/// Whether a version meets every part of a constraint. None if either cannot be read.
pub fn allows(constraint: &str, version: &str) -> Option<bool> {
    let (found, _) = numbers(version)?;
    constraint.split(',').try_fold(true, |so_far, part| {
        let part = part.trim();
        let bound = part.trim_start_matches(['=', '!', '<', '>', '~']);
        let (wanted, written) = numbers(bound)?;
        let is_exact = found == wanted && suffix(version) == suffix(bound);
        let is_met = match &part[..part.len() - bound.len()] {
            "" | "=" => is_exact,
            "!=" => !is_exact,
            ">" => found > wanted,
            ">=" => found >= wanted,
            "<" => found < wanted,
            "<=" => found <= wanted,
            // Only the last number that is written may grow.
            "~>" => found >= wanted && found[..written - 1] == wanted[..written - 1],
            _ => return None,
        };
        Some(so_far && is_met)
    })
}

/// The three numbers, with zeros for those left out, and how many were written.
fn numbers(version: &str) -> Option<([u64; 3], usize)> {
    let version = version.trim().trim_start_matches('v');
    let mut numbers = [0; 3];
    let parts = Vec::from_iter(version.split(['-', '+']).next()?.split('.'));
    for (at, part) in parts.iter().enumerate() {
        *numbers.get_mut(at)? = part.parse().ok()?;
    }
    Some((numbers, parts.len()))
}

/// Such as `beta1`.
fn suffix(version: &str) -> Option<&str> {
    Some(version.trim().split_once('-')?.1)
}

#[cfg(test)]
mod tests {
    use super::allows;

    #[test]
    fn constraints() {
        for (constraint, version, expected) in [
            ("5.1.0", "5.1.0", Some(true)),
            ("= 5.1", "5.1.1", Some(false)),
            ("~> 5.0", "5.100.0", Some(true)),
            ("~> 5.0", "6.0.0", Some(false)),
            ("~> 5.1.2", "5.2.0", Some(false)),
            (">= 4, < 6, != 5.3.1", "5.3.1", Some(false)),
            (">=4,<6", "v5.3.1", Some(true)),
            ("1.0.0", "1.0.0-beta", Some(false)),
            ("latest", "1.0.0", None),
        ] {
            assert_eq!(allows(constraint, version), expected, "{constraint}");
        }
    }
}
