//! The `moved` blocks that take each object from its position to its key.

use super::matching::Matching;
use super::{Job, code, layout};
use crate::address::{Address, Key};
use crate::collections::HashSet;
use crate::config::{Endpoint, Segment};
use crate::diagnostic::Span;
use crate::folder::{self, Folder};
use crate::repair::edits::{Overlay, moved_blocks};
use crate::syntax::Block;

impl Job<'_> {
    /// The `moved` blocks that Terraform would reject beside the new ones, with their lines: a
    /// blocked try at renumbering, and the way back from an earlier `for_each`.
    pub fn obsolete_moves(&self) -> Vec<Span> {
        let seats = self
            .start
            .planned
            .previous_run
            .managed()
            .filter_map(|(address, _)| self.group.seat(address));
        let occupied: HashSet<_> = seats
            .map(|seat| (&self.group.members[seat.member].segment, seat.key))
            .collect();
        let is_obsolete = |block: &Block| {
            let end = |name| Endpoint::decode(&code::argument(&block.body, name)?.value).ok();
            let (from, to) = (end("from")?, end("to")?);
            let ([source, Segment::Key(key)], [destination, Segment::Key(Key::Index(_))]) =
                (&from.0[..], &to.0[..])
            else {
                return None;
            };
            let is_member = self
                .group
                .members
                .iter()
                .any(|member| member.segment == *source);
            let is_in_the_way =
                matches!(key, Key::Name(_)) || occupied.contains(&(source, key.clone()));
            Some(source == destination && is_member && is_in_the_way)
        };
        let with_blank_lines = |block: &Block| {
            let after = &self.code.texts[&block.span.file][block.span.end..];
            let blank = after.len() - after.trim_start_matches(['\r', '\n']).len();
            Span {
                end: block.span.end + blank,
                ..block.span
            }
        };
        let moves = self
            .code
            .blocks
            .iter()
            .filter(|block| &*block.kind == "moved");
        moves
            .filter(|block| is_obsolete(block) == Some(true))
            .map(with_blank_lines)
            .collect()
    }

    /// The moves of each instance of the module, relative to it.
    fn moves(&self, matchings: &[Matching]) -> Vec<Vec<(Endpoint, Endpoint)>> {
        let seat = |address: &Address| {
            self.group
                .seat(address)
                .map(|seat| (seat.instance, seat.member, seat.key))
        };
        let occupied: HashSet<_> = self
            .start
            .planned
            .previous_run
            .managed()
            .filter_map(|(address, _)| seat(address))
            .collect();
        let stored: HashSet<_> = self
            .subject
            .state
            .managed()
            .filter_map(|(address, _)| seat(address))
            .collect();
        let declared = self
            .start
            .planned
            .program
            .config
            .modules
            .iter()
            .flat_map(|module| &module.declared.moved);
        let already_moved: HashSet<_> =
            declared.filter_map(|moved| moved.from.resource()).collect();
        let mut all = Vec::new();
        for (instance, (matching, keys)) in matchings.iter().zip(self.key_lists()).enumerate() {
            let mut moves = Vec::new();
            for (position, member) in self
                .group
                .members
                .iter()
                .enumerate()
                .filter(|(_, member)| !member.is_data())
            {
                let at = |key| Endpoint(vec![member.segment.clone(), Segment::Key(key)]);
                // Any moved block switches off the move that Terraform implies from no key to [0].
                let is_implied = stored.contains(&(instance, position, Key::None))
                    && match &member.segment {
                        Segment::Resource(name) => !already_moved.contains(name),
                        _ => false,
                    };
                for (entry, key) in keys.iter().enumerate() {
                    let from = match matching.found[entry] {
                        _ if self.has_no_state() => Key::Index(entry),
                        Some(0) if is_implied => Key::None,
                        Some(index)
                            if occupied.contains(&(instance, position, Key::Index(index))) =>
                        {
                            Key::Index(index)
                        }
                        _ => continue,
                    };
                    moves.push((at(from), at(Key::Name(key.clone()))));
                }
            }
            all.push(moves);
        }
        all
    }

    pub fn add_moves(&self, files: &mut Overlay, matchings: &[Matching]) -> String {
        let (first, moves) = (&self.group.members[0], self.moves(matchings));
        let file = first.block.span.file;
        let suits_every_call = !self.is_callers_list && moves.iter().all(|own| *own == moves[0]);
        let (blocks, path) = if suits_every_call {
            let usual = folder::join(self.folder, "moved.tf");
            let path = files
                .read(&usual)
                .map_or(self.code.sources.path(file).to_owned(), |_| usual);
            (
                moved_blocks(moves.into_iter().next().unwrap_or_default()),
                path,
            )
        } else {
            let absolute = self
                .instances
                .paths()
                .map(Endpoint::from)
                .zip(moves)
                .flat_map(|(module, moves)| {
                    moves
                        .into_iter()
                        .map(move |(from, to)| (module.join(&from.0), module.join(&to.0)))
                });
            (moved_blocks(absolute), "moved.tf".to_owned())
        };
        if !blocks.is_empty() {
            files.append(
                &path,
                &layout::indented_like(self.code, first.count, &blocks),
                &self.code.texts[&file],
            );
        }
        blocks
    }
}
