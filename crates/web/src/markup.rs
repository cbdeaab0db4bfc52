//! The bulk of a plan, as HTML. A browser reads that several times faster than it builds the same
//! elements call by call, and HTML that has not changed is left alone. maud escapes every value.

pub mod findings;
pub mod row;
pub mod text;
