//! The widths of the picture's columns. Were the browser to measure them, they would change as a
//! long plan scrolls, and one changed row would have all the others laid out again.

use super::{Entry, SHORT_TYPE, names, origin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Widths {
    /// In monospaced letters.
    pub address: usize,
    /// In ems, as is `wanted`.
    pub exists: usize,
    pub wanted: usize,
}

impl Widths {
    pub fn of(entries: &[Entry]) -> Self {
        let (mut address, mut exists, mut wanted) = (0, 0, 0);
        for entry in entries {
            let row = entry.row();
            for line in [&row.module, &row.name, &origin(row).unwrap_or_default()] {
                address = address.max(line.chars().count());
            }
            if entry.line == 0 && row.resource_type.len() <= SHORT_TYPE {
                address = address.max(row.resource_type.len());
            }
            let (old, new) = names(row);
            exists = exists.max(old.map_or(0, sans_ems));
            wanted = wanted.max(new.map_or(0, sans_ems));
        }
        Self {
            // Coarse widths seldom change as a name is typed.
            address: address.next_multiple_of(2),
            exists,
            wanted,
        }
    }
}

/// A little more than the text takes in the page's sans-serif font.
fn sans_ems(text: &str) -> usize {
    let ems = |letter: char| match letter {
        'i' | 'j' | 'l' | '.' | ':' | ' ' => 0.3,
        'f' | 'r' | 't' | '1' | '-' | '_' | '/' => 0.47,
        'm' | 'w' => 0.9,
        'a'..='z' => 0.61,
        '0'..='9' => 0.65,
        'M' | 'W' => 1.0,
        'A'..='Z' => 0.76,
        _ => 1.0,
    };
    text.chars().map(ems).sum::<f32>().ceil() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::entries;
    use planlab_workbench::fixtures::planned;
    use std::sync::Arc;

    #[test]
    fn each_column_fits_its_longest_text_in_any_row() {
        let mut plan = planned(&[("t.a", "Delete", None), ("t.b", "Create", None)]);
        plan.rows[0].exists = Some("WWWWW".into());
        plan.rows[1].module = "module.network".into();
        plan.rows[1].wanted = Some("iiiii".into());
        let widths = Widths::of(&entries(&Arc::new(plan)));
        assert_eq!((widths.address, widths.exists, widths.wanted), (14, 5, 2));
    }
}
