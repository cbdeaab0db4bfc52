//! Where a member stands in an object.

use crate::value::{Path, PathStep};

#[derive(Clone, Default)]
pub struct Place {
    /// Stops at the outermost set.
    pub path: Path,
    /// Names alone, joined by dots, as the facts and rules write them.
    pub dotted: String,
    pub in_set: bool,
}

impl Place {
    pub fn member(&self, name: &str) -> Place {
        let dot = if self.dotted.is_empty() { "" } else { "." };
        Place {
            dotted: format!("{}{dot}{name}", self.dotted),
            ..self.step(PathStep::Attribute(name.into()))
        }
    }

    pub fn step(&self, step: PathStep) -> Place {
        let mut place = self.clone();
        place.path.0.extend((!self.in_set).then_some(step));
        place
    }

    pub fn set_member(&self) -> Place {
        Place {
            in_set: true,
            ..self.clone()
        }
    }

    /// The path that dotted names stand for, taking its keys from this place where they meet.
    pub fn blamed(&self, dotted: &str) -> Path {
        let mut own = self.path.0.iter().peekable();
        let mut path = Vec::new();
        for name in dotted.split('.') {
            if !path.is_empty() {
                let key = own.next_if(|step| !matches!(step, PathStep::Attribute(_)));
                path.extend(key.cloned());
            }
            if own.next().is_none() && matches!(path.last(), Some(PathStep::Attribute(_))) {
                path.push(PathStep::Index(0));
            }
            path.push(PathStep::Attribute(name.into()));
        }
        Path(path)
    }
}
