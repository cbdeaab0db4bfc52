//! What an accepted repair does to the drafts.

use super::Bench;
use planlab_core::ChangedFile;

impl Bench {
    /// Writes one variant's files, and opens the first that was there before. The other variant
    /// keeps its own text of a file that they shared, since the repair was not planned for it.
    pub fn write(&mut self, variant: usize, files: &[ChangedFile]) {
        let draft = &mut self.moments[self.now].sides[variant].draft;
        draft.extend(files.iter().map(|it| (it.path.clone(), it.after.clone())));
        self.typed.extend(files.iter().map(|it| it.path.clone()));
        if let Some(file) = files.iter().min_by_key(|file| file.before.is_none()) {
            self.open(self.document(variant, &file.path));
        }
    }

    /// Whether the variants have different drafts of a file.
    pub(super) fn has_parted(&self, path: &str) -> bool {
        let sides = &self.moments[self.now].sides;
        sides
            .windows(2)
            .any(|pair| pair[0].draft.get(path) != pair[1].draft.get(path))
    }
}

#[cfg(test)]
mod tests {
    use crate::fixtures::staged_bench;
    use serde_json::json;

    #[test]
    fn a_repaired_file_is_no_longer_shared_and_the_moment_before_still_has_it() {
        let mut bench = staged_bench();
        let file = json!({"path": "names.tf", "before": "a c", "after": "repaired"});
        bench.record("Repaired".into(), &[]);
        bench.write(0, &[serde_json::from_value(file).unwrap()]);
        bench.edit("typed");
        let drafts = [0, 1].map(|it| bench.side(it).unwrap().draft["names.tf"].as_str());
        assert_eq!(drafts, ["typed", "a c"]);
        bench.go_to(bench.now() - 1);
        assert_eq!(bench.open_document().variant, None);
        assert_eq!(bench.texts(bench.open_document()).1, "a c");
    }

    #[test]
    fn the_tag_follows_a_migration_once_no_count_is_left() {
        let mut bench = staged_bench();
        for (after, tag) in [
            ("count = 1\nfor_each = {}", "count"),
            ("for_each = {}", "count, migrated"),
        ] {
            let file = json!({"path": "main.tf", "before": "", "after": after});
            bench.write(0, &[serde_json::from_value(file).unwrap()]);
            assert_eq!([bench.tag(0), bench.tag(1)], [Some(tag), Some("for_each")]);
        }
    }
}
