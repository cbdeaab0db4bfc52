//! Limits, all well above real use. Past one, planlab refuses and names it.

/// The size of one configuration file or template.
pub const SOURCE_BYTES: usize = 4_000_000;

/// Levels of blocks, brackets and sequences in a file. hcl-rs stops at 64.
pub const SYNTAX_DEPTH: usize = 60;

/// Binary operators in a row. This is hcl-rs's own limit.
pub const CHAINED_OPERATORS: usize = 128;

/// Attributes, indexes and splats in a row.
pub const TRAVERSAL_STEPS: usize = 64;
