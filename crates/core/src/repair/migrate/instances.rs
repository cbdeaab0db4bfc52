//! Lists every instance of one module in every environment, and evaluates expressions in them. They
//! all run the same code, so a rewrite must suit them all.

use crate::address::ModulePath;
use crate::plan::expansion::Each;
use crate::plan::frames::{FrameId, View};
use crate::repair::Start;
use crate::repair::origins::Origins;
use crate::syntax::Expr;
use crate::value::Value;

/// An instance is known by its position among them.
pub struct Instances<'a> {
    pub starts: &'a [Start<'a>],
    /// Each with the position of its environment.
    frames: Vec<(usize, FrameId)>,
}

impl<'a> Instances<'a> {
    /// `folder` starts from the first root module.
    pub fn of(folder: &str, starts: &'a [Start<'a>]) -> Self {
        let mut frames = Vec::new();
        for (environment, start) in starts.iter().enumerate() {
            let modules = start.planned.program.config.modules.iter();
            for (module, own) in modules.zip(&start.planned.frames.of_module) {
                if start.subject.folder().resolve(&module.folder) == folder {
                    frames.extend(own.iter().map(|frame| (environment, *frame)));
                }
            }
        }
        Self { starts, frames }
    }

    /// Each with the position of its environment.
    pub fn paths(&self) -> impl Iterator<Item = (usize, &'a ModulePath)> {
        let path =
            |&(at, frame): &(usize, FrameId)| (at, &self.starts[at].planned.frames.all[frame].path);
        self.frames.iter().map(path)
    }

    pub fn environment(&self, instance: usize) -> usize {
        self.frames[instance].0
    }

    pub fn start(&self, instance: usize) -> &'a Start<'a> {
        &self.starts[self.environment(instance)]
    }

    /// Null if it cannot be evaluated.
    pub fn value(&self, instance: usize, expr: &Expr, index: Option<usize>) -> Value {
        let Start {
            subject, planned, ..
        } = self.start(instance);
        let view = View {
            config: &planned.program.config,
            frames: &planned.frames,
            frame: self.frames[instance].1,
            each: &index.map_or(Each::Single, |index| Each::Count(index.into())),
            self_object: None,
        };
        let files = subject.folder();
        let value = planned.program.context(&files).evaluate(expr, &view, &[]);
        value.unwrap_or(Value::NULL)
    }

    pub fn values(&self, expr: &Expr) -> Vec<Value> {
        (0..self.frames.len())
            .map(|instance| self.value(instance, expr, None))
            .collect()
    }

    pub fn origins<'e>(&self, instance: usize, exprs: impl IntoIterator<Item = &'e Expr>) -> Origins
    where
        'a: 'e,
    {
        let planned = &self.start(instance).planned;
        let module = planned.frames.all[self.frames[instance].1].module;
        let start = exprs.into_iter().map(|expr| (module, expr));
        Origins::of(&planned.program.config, start)
    }
}
