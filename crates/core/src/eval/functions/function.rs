//! The declaration of a function: its parameters, its result's type and its cost.

use super::Arguments;
use crate::diagnostic::Result;
use crate::value::{Type, Value};

/// Unless a parameter says otherwise, the body never sees a null, an unknown or a mark: a null is
/// an error, an unknown makes the result unknown, and a mark moves to the result.
#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub params: &'static [Param],
    /// Takes any further arguments.
    pub rest: Option<Param>,
    pub returns: Kind,
    pub cost: Cost,
    pub body: fn(&Arguments) -> Result<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// In step with the size of its arguments and its result.
    Linear,
    /// Constant, apart from what the body charges.
    Constant,
    /// Linear, and each call may give another result.
    Impure,
}

impl Function {
    pub const fn new(
        name: &'static str,
        params: &'static [Param],
        returns: Kind,
        body: fn(&Arguments) -> Result<Value>,
    ) -> Self {
        Self {
            name,
            params,
            rest: None,
            returns,
            cost: Cost::Linear,
            body,
        }
    }

    pub const fn rest(mut self, param: Param) -> Self {
        self.rest = Some(param);
        self
    }

    pub const fn cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// Whether its result holds the contents of a file.
    pub fn reads_files(&self) -> bool {
        matches!(self.name, "file" | "filebase64" | "templatefile")
    }

    pub fn param(&self, position: usize) -> Option<&Param> {
        self.params.get(position).or(self.rest.as_ref())
    }

    /// `join(separator, lists...)`.
    pub fn signature(&self) -> String {
        let fixed = self.params.iter().map(|param| param.name.to_owned());
        let names: Vec<String> = fixed
            .chain(self.rest.map(|rest| format!("{}...", rest.name)))
            .collect();
        format!("{}({})", self.name, names.join(", "))
    }
}

/// A [`Type`] that can be written in a constant.
#[derive(Clone, Copy)]
pub enum Kind {
    Any,
    Bool,
    Number,
    String,
    List(&'static Kind),
    Set(&'static Kind),
    Map(&'static Kind),
}

impl Kind {
    pub const STRINGS: Kind = Kind::List(&Kind::String);

    pub fn ty(self) -> Type {
        match self {
            Kind::Any => Type::Dynamic,
            Kind::Bool => Type::Bool,
            Kind::Number => Type::Number,
            Kind::String => Type::String,
            Kind::List(element) => Type::list(element.ty()),
            Kind::Set(element) => Type::set(element.ty()),
            Kind::Map(element) => Type::map(element.ty()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub nullable: bool,
    pub unknowns: Unknowns,
    pub marks: GivenMarks,
    /// Whether the result loses this argument's marks when it is null or any argument is unknown,
    /// as in Terraform.
    pub loses_marks: bool,
}

/// Which unknowns the body is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknowns {
    None,
    /// Those within a known collection.
    Inside,
    /// Also an unknown argument, if its type is known.
    Typed,
    All,
}

/// Which marks the body is given. The others move to the result.
#[derive(Clone, Copy)]
pub enum GivenMarks {
    None,
    /// Those on the members of a collection.
    Inside,
    All,
}

impl Param {
    pub const fn new(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            nullable: false,
            unknowns: Unknowns::None,
            marks: GivenMarks::None,
            loses_marks: false,
        }
    }

    pub const fn any(name: &'static str) -> Self {
        Self::new(name, Kind::Any)
    }

    pub const fn string(name: &'static str) -> Self {
        Self::new(name, Kind::String)
    }

    pub const fn number(name: &'static str) -> Self {
        Self::new(name, Kind::Number)
    }

    pub const fn list(name: &'static str) -> Self {
        Self::new(name, Kind::List(&Kind::Any))
    }

    /// The body accepts null.
    pub const fn nullable(mut self) -> Self {
        self.nullable = true;
        self
    }

    /// The body accepts a known collection that has unknown members.
    pub const fn partly_unknown(mut self) -> Self {
        self.unknowns = Unknowns::Inside;
        self
    }

    /// The body also accepts an unknown argument, if its type is known.
    pub const fn unknown(mut self) -> Self {
        self.unknowns = Unknowns::Typed;
        self
    }

    /// The body accepts any unknown argument, even one of unknown type.
    pub const fn any_unknown(mut self) -> Self {
        self.unknowns = Unknowns::All;
        self
    }

    /// The body sees the marks on the argument's members.
    pub const fn marked_inside(mut self) -> Self {
        self.marks = GivenMarks::Inside;
        self
    }

    pub const fn loses_marks(mut self) -> Self {
        self.loses_marks = true;
        self
    }

    /// The body sees all the argument's marks, and none is moved to the result for it.
    pub const fn with_all_marks(mut self) -> Self {
        self.marks = GivenMarks::All;
        self
    }
}
