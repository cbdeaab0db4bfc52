//! The bench in use, and the work that was set aside. Whatever would overwrite the reader's work
//! goes through here, and shelves it first.

use crate::bench::Bench;
use crate::protocol::{Change, Snapshot};
use planlab_lesson::Sample;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Desk {
    pub bench: Bench,
    /// Oldest first.
    shelf: Vec<Bench>,
    generation: u32,
    shelf_revision: u32,
}

impl Desk {
    pub fn new(sample: Arc<Sample>) -> Self {
        Self::with_shelf(Bench::new(sample), Vec::new())
    }

    pub fn with_shelf(bench: Bench, shelf: Vec<Bench>) -> Self {
        Self {
            bench,
            shelf,
            generation: 0,
            shelf_revision: 0,
        }
    }

    /// Changes whenever another bench takes this one's place, so a late answer can be told apart.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub fn shelf(&self) -> &[Bench] {
        &self.shelf
    }

    /// Changes whenever the shelf does, so that typing does not save it again.
    pub fn shelf_revision(&self) -> u32 {
        self.shelf_revision
    }

    /// Puts a sample on the bench as its author wrote it. Returns whether work was set aside.
    pub fn load(&mut self, sample: Arc<Sample>) -> bool {
        self.replace_bench(Bench::new(sample))
    }

    /// Loads the present sample afresh, and leaves the toggle and the open file as they are.
    pub fn reset(&mut self) -> bool {
        let shelves = self.bench.is_touched();
        if shelves {
            self.shelve(self.bench.clone());
        }
        self.generation += 1;
        self.bench.rewind();
        shelves
    }

    /// Plans against another of the reader's states, or none. Returns whether a timeline was set
    /// aside for that.
    pub fn use_state(&mut self, name: Option<&str>, world: Arc<Snapshot>) -> bool {
        let mut next = self.bench.clone();
        next.use_state(name, world);
        self.take_in(next)
    }

    /// Takes a bench off the shelf. Returns whether other work was set aside for it.
    pub fn bring_back(&mut self, position: usize) -> bool {
        position < self.shelf.len() && {
            let mut bench = self.shelf_mut().remove(position);
            bench.take_up_again();
            self.replace_bench(bench)
        }
    }

    /// Adds a moment to the timeline. Returns whether later moments were set aside for it.
    pub fn record(&mut self, label: String, changes: &[(usize, Change)]) -> bool {
        let shelves = self.bench.is_in_the_past() && self.bench.is_touched();
        if shelves {
            let mut whole = self.bench.clone();
            whole.go_to(usize::MAX);
            self.shelve(whole);
        }
        self.bench.record(label, changes);
        shelves
    }

    /// Puts the reader's own files on the bench. Returns whether work was set aside for them.
    pub fn take_in(&mut self, bench: Bench) -> bool {
        if !self.bench.lives_on_in(&bench) {
            self.bench.give_way_to(&bench);
            return self.replace_bench(bench);
        }
        self.generation += 1;
        self.bench = bench;
        false
    }

    /// Puts the work of a link on the bench. Returns whether the reader's own was set aside for it.
    pub fn open_link(&mut self, bench: Bench) -> bool {
        let is_own = self.bench.is_touched() || !self.bench.is_from_link();
        let is_same = self.bench.is_same_work(&bench);
        self.shelf_mut()
            .retain(|it| !(it.is_from_link() && it.is_same_work(&bench)));
        if is_own {
            return self.replace_bench(bench);
        }
        // An earlier link goes to the bottom, so that the reader's own work stays on top.
        self.generation += 1;
        let earlier = mem::replace(&mut self.bench, bench);
        if !is_same {
            self.shelf_mut().insert(0, earlier);
        }
        false
    }

    /// Throws work away for good, and sets none aside.
    pub fn discard(&mut self, positions: Range<usize>) -> bool {
        if positions.end <= self.shelf.len() {
            self.shelf_mut().drain(positions);
        }
        false
    }

    fn shelf_mut(&mut self) -> &mut Vec<Bench> {
        self.shelf_revision += 1;
        &mut self.shelf
    }

    fn shelve(&mut self, bench: Bench) {
        self.shelf_mut().push(bench);
    }

    fn replace_bench(&mut self, bench: Bench) -> bool {
        self.generation += 1;
        let old = mem::replace(&mut self.bench, bench);
        let shelves = old.is_work();
        if shelves {
            self.shelve(old);
        }
        shelves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{apply_of, own_bench, sample, staged_bench};

    fn open_text(desk: &Desk) -> &str {
        desk.bench.texts(desk.bench.open_document()).1
    }

    #[test]
    fn typed_text_outlasts_any_number_of_loads() {
        let mut desk = Desk::new(sample("one"));
        desk.bench.edit("typed");
        assert!(desk.load(sample("two")));
        assert!(!desk.load(sample("one")));
        assert_eq!(open_text(&desk), "a c");
        desk.bring_back(0);
        assert_eq!(open_text(&desk), "typed");
        assert!(desk.shelf().is_empty());
    }

    #[test]
    fn bringing_work_back_shelves_the_work_in_hand() {
        let mut desk = Desk::new(sample("one"));
        desk.bench.edit("first");
        desk.reset();
        desk.bench.edit("second");
        assert!(desk.bring_back(0));
        assert_eq!(open_text(&desk), "first");
        desk.bring_back(0);
        assert_eq!(open_text(&desk), "second");
    }

    #[test]
    fn the_readers_own_files_outlast_a_reset_and_a_load() {
        let mut desk = Desk::new(sample("one"));
        desk.take_in(own_bench(&[("main.tf", "brought")]));
        desk.bench.edit("typed");
        desk.reset();
        assert!(desk.load(sample("two")));
        desk.bring_back(desk.shelf().len() - 1);
        assert_eq!(open_text(&desk), "brought");
        assert_eq!(desk.bench.scene(0).unwrap().world.state, "own");
    }

    #[test]
    fn links_leave_the_readers_work_on_top_and_do_not_pile_up() {
        let link = |text: &str| own_bench(&[("main.tf", text)]).for_link();
        let mut desk = Desk::new(sample("one"));
        desk.bench.edit("mine");
        assert!(desk.open_link(link("first")));
        for text in ["second", "second", "first"] {
            assert!(!desk.open_link(link(text)));
        }
        assert_eq!(desk.shelf().len(), 2);
        desk.bring_back(1);
        assert_eq!(open_text(&desk), "mine");
        desk.discard(0..1);
        desk.bring_back(0);
        assert_eq!(open_text(&desk), "first");
    }

    #[test]
    fn reset_leaves_the_toggle_alone() {
        let mut desk = Desk::new(sample("one"));
        desk.bench.show_only(None);
        desk.bench.edit("typed");
        desk.reset();
        assert_eq!((open_text(&desk), desk.bench.only()), ("a c", None));
    }

    #[test]
    fn acting_in_the_past_shelves_the_future() {
        let mut desk = Desk::new(sample("one"));
        desk.bench = staged_bench();
        assert!(!desk.record("First".into(), &[(0, apply_of(&desk.bench))]));
        desk.bench.edit("later");
        desk.bench.go_to(0);
        assert!(desk.record("Second".into(), &[(0, apply_of(&desk.bench))]));
        assert_eq!(desk.bench.timeline(), ["Applied", "Second"]);
        desk.bring_back(0);
        assert_eq!(open_text(&desk), "later");
    }
}
