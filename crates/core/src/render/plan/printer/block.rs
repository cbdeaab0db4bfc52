//! Blocks: their attributes, then their nested blocks.

use super::{Printer, Setting};
use crate::diff::{Block, Detail, Diff, NestedBlock};
use crate::value::quote;

impl Printer {
    pub(super) fn block(&mut self, diff: &Diff, block: &Block, setting: Setting) {
        if block.attributes.is_empty() && block.blocks.is_empty() {
            return self.word("{}", diff, setting);
        }
        self.enclosed(["{", "}"], diff, setting, |printer| {
            printer.attributes(&block.attributes, setting.inside(true));
            printer.nested_blocks(block, setting.inside(false));
        });
    }

    fn nested_blocks(&mut self, block: &Block, setting: Setting) {
        let mut hidden = 0;
        for (name, members) in &block.blocks {
            let is_shown = |member: &&NestedBlock| setting.show_unchanged || !member.diff.is_same();
            let shown: Vec<_> = members.iter().filter(is_shown).collect();
            hidden += members.len() - shown.len();
            if !shown.is_empty() && !block.attributes.is_empty() {
                self.push("\n");
            }
            for member in shown {
                self.nested_block(name, member, setting);
            }
        }
        if hidden > 0 {
            self.push("\n");
            self.hidden(setting.level, hidden, "block");
        }
    }

    fn nested_block(
        &mut self,
        name: &str,
        NestedBlock { label, diff }: &NestedBlock,
        setting: Setting,
    ) {
        self.start(diff, setting.level, "block");
        self.text.extend([name, " "]);
        if let Some(label) = label {
            self.text.extend([&quote(label), " "]);
        }
        if !matches!(diff.detail, Detail::Sensitive { .. }) {
            return self.value(diff, setting);
        }
        self.enclosed(["{", "}"], diff, setting, |printer| {
            printer.comment(
                setting.level + 1,
                &["At least one attribute in this block is (or was) sensitive,"],
            );
            printer.comment(
                setting.level + 1,
                &["so its contents will not be displayed."],
            );
        });
    }
}
