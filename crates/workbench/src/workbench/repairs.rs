//! What an accepted repair does to the edited files.

use super::Workbench;
use planlab_core::ChangedFile;

impl Workbench {
    /// Writes one variant's files, and opens the first that was there before. The other variant
    /// keeps its own text of a file that they shared, since the repair was not planned for it.
    pub fn write(&mut self, variant: usize, files: &[ChangedFile]) {
        let draft = &mut self.moments[self.now].sides[variant].edited;
        draft.extend(files.iter().map(|it| (it.path.clone(), it.after.clone())));
        self.typed.extend(files.iter().map(|it| it.path.clone()));
        if let Some(file) = files.iter().min_by_key(|file| file.before.is_none()) {
            self.open(self.document(variant, &file.path));
        }
    }

    /// Whether the variants have different edited texts of a file.
    pub(super) fn differs_between_variants(&self, path: &str) -> bool {
        let sides = &self.moments[self.now].sides;
        sides
            .windows(2)
            .any(|pair| pair[0].edited.get(path) != pair[1].edited.get(path))
    }
}

#[cfg(test)]
mod tests {
    use crate::fixtures::ready_workbench;
    use serde_json::json;

    #[test]
    fn a_repaired_file_is_no_longer_shared_and_the_moment_before_still_has_it() {
        let mut workbench = ready_workbench();
        let file = json!({"path": "names.tf", "before": "a c", "after": "repaired"});
        workbench.record("Repaired".into(), &[]);
        workbench.write(0, &[serde_json::from_value(file).unwrap()]);
        workbench.edit("typed");
        let drafts = [0, 1].map(|it| workbench.side(it).unwrap().edited["names.tf"].as_str());
        assert_eq!(drafts, ["typed", "a c"]);
        workbench.go_to(workbench.now() - 1);
        assert_eq!(workbench.open_document().variant, None);
        assert_eq!(workbench.texts(workbench.open_document()).1, "a c");
    }

    #[test]
    fn the_tag_follows_a_migration_once_no_count_is_left() {
        let mut workbench = ready_workbench();
        for (after, tag) in [
            ("count = 1\nfor_each = {}", "count"),
            ("for_each = {}", "count, migrated"),
        ] {
            let file = json!({"path": "main.tf", "before": "", "after": after});
            workbench.write(0, &[serde_json::from_value(file).unwrap()]);
            assert_eq!(
                [workbench.tag(0), workbench.tag(1)],
                [Some(tag), Some("for_each")]
            );
        }
    }
}
