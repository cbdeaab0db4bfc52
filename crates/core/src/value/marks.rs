//! Marks, which follow a value through expressions and say where it may be shown or stored.

use super::{Type, Value};
use std::ops::{BitOr, BitOrAssign};

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Marks = Marks(0);
    /// It is stored, but never printed.
    pub const SENSITIVE: Marks = Marks(1);
    /// It is neither stored nor printed.
    pub const EPHEMERAL: Marks = Marks(2);
    /// It comes from a variable file, a flag, the environment or `file()`, where secrets are often
    /// unmarked. A plan prints it, but no error quotes it. Terraform has no such mark, so this one
    /// must never change a result.
    pub const EXTERNAL: Marks = Marks(4);

    const SECRET: Marks = Marks(Self::SENSITIVE.0 | Self::EPHEMERAL.0);

    /// Whether any of those marks is among these.
    pub fn has(self, marks: Marks) -> bool {
        self.0 & marks.0 != 0
    }

    pub fn is_secret(self) -> bool {
        self.has(Self::SECRET)
    }

    /// Only the marks that Terraform has: sensitive and ephemeral.
    pub fn secret(self) -> Marks {
        Marks(self.0 & Self::SECRET.0)
    }

    pub fn external(self) -> Marks {
        Marks(self.0 & Self::EXTERNAL.0)
    }

    pub fn when(self, condition: bool) -> Marks {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Marks {
    type Output = Marks;

    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Marks) {
        self.0 |= other.0;
    }
}

impl FromIterator<Marks> for Marks {
    fn from_iter<I: IntoIterator<Item = Marks>>(all: I) -> Marks {
        all.into_iter().fold(Marks::NONE, BitOr::bitor)
    }
}

impl Value {
    /// The marks at the top.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// The marks at any depth.
    pub fn marks_deep(&self) -> Marks {
        self.contents().marks
    }

    /// Sensitive at the top.
    pub fn is_sensitive(&self) -> bool {
        self.marks.has(Marks::SENSITIVE)
    }

    /// Sensitive at any depth.
    pub fn has_sensitive(&self) -> bool {
        self.marks_deep().has(Marks::SENSITIVE)
    }

    /// Ephemeral at the top.
    pub fn is_ephemeral(&self) -> bool {
        self.marks.has(Marks::EPHEMERAL)
    }

    /// Ephemeral at any depth.
    pub fn has_ephemeral(&self) -> bool {
        self.marks_deep().has(Marks::EPHEMERAL)
    }

    /// Sensitive or ephemeral at the top.
    pub fn is_secret(&self) -> bool {
        self.marks.is_secret()
    }

    /// Sensitive or ephemeral at any depth.
    pub fn has_secret(&self) -> bool {
        self.marks_deep().is_secret()
    }

    pub fn with_marks(mut self, marks: Marks) -> Value {
        self.marks |= marks;
        self
    }

    /// Takes these marks off the top.
    pub fn without_marks(mut self, marks: Marks) -> Value {
        self.marks.0 &= !marks.0;
        self
    }

    /// Adds the sensitive mark if `sensitive`; never removes it.
    pub fn marked(self, sensitive: bool) -> Value {
        self.with_marks(Marks::SENSITIVE.when(sensitive))
    }

    /// Neither sensitive nor ephemeral at the top.
    pub fn unmarked(&self) -> Value {
        self.clone().without_marks(Marks::SECRET)
    }

    /// Neither sensitive nor ephemeral at any depth.
    pub fn unmarked_deep(&self) -> Value {
        let bare = self.unmarked();
        if bare.has_secret() {
            bare.map_members(|_, member| member.unmarked_deep())
        } else {
            bare
        }
    }

    /// With a null of the same type in place of each ephemeral part. An unknown stays unknown,
    /// unless it has no type: that is an ephemeral resource's result, which Terraform would know.
    pub fn ephemeral_as_null(&self) -> Value {
        if !self.is_known() && self.ty() != Type::Dynamic {
            self.clone().without_marks(Marks::EPHEMERAL)
        } else if self.is_ephemeral() {
            Value::null(self.ty()).marked(self.is_sensitive())
        } else if self.has_ephemeral() {
            self.map_members(|_, member| member.ephemeral_as_null())
        } else {
            self.clone()
        }
    }
}
