//! Parses one module's files and keeps their text, so that a migration can find expressions and
//! edit them in place.

pub use crate::dependencies::expressions::*;

use crate::address::{Mode, ResourceName};
use crate::collections::{HashMap, HashSet};
use crate::config::{self, Segment};
use crate::diagnostic::{Diagnostic, FileId, Result, Sources, Span};
use crate::folder::{self, Folder};
use crate::syntax::{self, Block, Body, Expr, ExprKind, Step, StepKind, Target};
use crate::value::Name;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Code {
    pub sources: Sources,
    pub texts: BTreeMap<FileId, Rc<str>>,
    /// Files in the JSON syntax, which are never rewritten.
    pub json: Vec<(FileId, Rc<str>)>,
    pub blocks: Vec<Block>,
    pub locals: HashMap<Name, Expr>,
    declared: HashMap<Target, usize>,
}

impl Code {
    pub fn read(&mut self, files: &dyn Folder, folder: &str) -> Result<()> {
        for name in config::module_files(files, folder) {
            let path = folder::join(folder, &name);
            let (file, text) = config::read_text(files, &path, &mut self.sources)?;
            if name.ends_with(".json") {
                self.json.push((file, text));
            } else {
                self.blocks.extend(syntax::parse_body(file, &text)?.blocks);
                self.texts.insert(file, text);
            }
        }
        for (position, block) in self.blocks.iter().enumerate() {
            self.declared
                .extend(declares(block).map(|target| (target, position)));
            if &*block.kind == "locals" {
                let locals = block.body.arguments.iter();
                self.locals
                    .extend(locals.map(|local| (local.name.clone(), local.value.clone())));
            }
        }
        Ok(())
    }

    pub fn block(&self, target: &Target) -> Option<&Block> {
        self.declared.get(target).map(|at| &self.blocks[*at])
    }

    pub fn text(&self, span: Span) -> &str {
        self.sources.text(span)
    }

    /// The text of an expression, fit to be followed by an index or an operator.
    pub fn operand(&self, expr: &Expr) -> String {
        let text = self.text(expr.span);
        match expr.kind {
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Conditional { .. } => {
                format!("({text})")
            }
            _ => text.to_owned(),
        }
    }

    pub fn is_same(&self, one: &Expr, other: &Expr) -> bool {
        let solid = |expr: &Expr| self.text(expr.span).chars().filter(|c| !c.is_whitespace());
        solid(one).eq(solid(other))
    }

    /// Everything that the expressions refer to, directly or through locals.
    pub fn reads<'e>(&'e self, exprs: impl IntoIterator<Item = &'e Expr>) -> HashSet<Target> {
        let (mut found, mut pending) = (HashSet::default(), Vec::from_iter(exprs));
        while let Some(expr) = pending.pop() {
            if let Some((target, _)) = reference(expr)
                && found.insert(target.clone())
                && let Target::Local(name) = target
            {
                pending.extend(self.locals.get(&name));
            }
            pending.extend(children(expr));
        }
        found
    }
}

pub fn obstacle(span: impl Into<Option<Span>>, detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error(span, "Cannot migrate to for_each").detail(detail)
}

pub fn declares(block: &Block) -> Option<Target> {
    let resource = |mode, type_name: &Name, name: &Name| {
        Target::Resource(ResourceName {
            mode,
            type_name: type_name.clone(),
            name: name.clone(),
        })
    };
    match (&*block.kind, &block.labels[..]) {
        ("resource", [type_name, name]) => Some(resource(Mode::Managed, type_name, name)),
        ("data", [type_name, name]) => Some(resource(Mode::Data, type_name, name)),
        ("module", [name]) => Some(Target::ModuleCall(name.clone())),
        _ => None,
    }
}

pub fn segment(target: &Target) -> Option<Segment> {
    match target {
        Target::Resource(name) => Some(Segment::Resource(name.clone())),
        Target::ModuleCall(name) => Some(Segment::Call(name.clone())),
        _ => None,
    }
}

/// What a traversal names, and the steps after that.
pub fn reference(expr: &Expr) -> Option<(Target, &[Step])> {
    let (root, steps) = expr.as_traversal()?;
    let (target, taken) = Target::parse(root, steps, expr.span).ok()?;
    Some((target, &steps[taken..]))
}

/// Without parentheses, or the quotes of `"${x}"`.
pub fn bare(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Parenthesized(inner) => bare(inner),
        _ => expr,
    }
}

pub fn is_count_index(expr: &Expr) -> bool {
    matches!(reference(bare(expr)), Some((Target::Count(_), [])))
}

pub fn arguments_of<'e>(expr: &'e Expr, function: &str) -> Option<&'e [Expr]> {
    match &expr.kind {
        ExprKind::Call(call) if &*call.name == function && !call.expand_last => {
            Some(&call.arguments)
        }
        _ => None,
    }
}

/// `list[count.index]` or `element(list, count.index)`, perhaps with more steps after it.
pub struct Lookup<'e> {
    pub list: Expr,
    /// Up to the end of the index.
    pub span: Span,
    pub rest: &'e [Step],
    pub wraps: bool,
}

pub fn lookup(expr: &Expr) -> Option<Lookup<'_>> {
    if let Some([list, index]) = arguments_of(expr, "element") {
        return is_count_index(index).then(|| Lookup {
            list: bare(list).clone(),
            span: expr.span,
            rest: &[],
            wraps: true,
        });
    }
    let ExprKind::Traversal { base, steps } = &expr.kind else {
        return None;
    };
    let is_lookup = |step: &Step| matches!(&step.kind, StepKind::Index(at) if is_count_index(at));
    let at = steps.iter().position(is_lookup)?;
    let list = match steps[..at].last() {
        None => bare(base).clone(),
        Some(last) => with_steps(base, &steps[..at], expr.span.to(last.span)),
    };
    Some(Lookup {
        list,
        span: expr.span.to(steps[at].span),
        rest: &steps[at + 1..],
        wraps: false,
    })
}

/// The arguments of a body and the attributes of its object literals, each with its name.
pub fn labelled(body: &Body) -> Vec<(&str, &Expr)> {
    fn leaves<'e>(label: &'e str, expr: &'e Expr) -> Vec<(&'e str, &'e Expr)> {
        let ExprKind::Object(pairs) = &expr.kind else {
            return vec![(label, expr)];
        };
        let inner = |(key, value): &'e (Expr, Expr)| match &key.kind {
            ExprKind::Literal(key) => leaves(key.as_str().unwrap_or(label), value),
            _ => leaves(label, value),
        };
        pairs.iter().flat_map(inner).collect()
    }
    let own = body.arguments.iter().map(|it| leaves(&it.name, &it.value));
    let nested = body.blocks.iter().map(|block| labelled(&block.body));
    own.chain(nested).flatten().collect()
}
