//! Values as `terraform console` prints them.

use super::{Context, Scope};
use crate::diagnostic::Result;
use crate::syntax::{Expr, ExprKind};
use crate::value::{Data, Type, Value, quote};

impl Context<'_> {
    /// Evaluates a line of the console, which alone has the function `type`.
    pub fn console(&self, expr: &Expr, scope: &dyn Scope) -> Result<String> {
        if let ExprKind::Call(call) = &expr.kind
            && let ("type", [inner]) = (&*call.name, &call.arguments[..])
        {
            return Ok(type_text(&self.evaluate(inner, scope, &[])?.ty(), 0));
        }
        Ok(console_text(&self.evaluate(expr, scope, &[])?))
    }
}

fn type_text(ty: &Type, indent: usize) -> String {
    let line = |label: &str, ty: &Type| {
        format!(
            "\n{}{label}{},",
            " ".repeat(indent + 4),
            type_text(ty, indent + 4)
        )
    };
    let (open, close) = match ty {
        Type::List(_) => ("list(", ")"),
        Type::Set(_) => ("set(", ")"),
        Type::Map(_) => ("map(", ")"),
        Type::Tuple(_) => ("tuple([", "])"),
        Type::Object(_) => ("object({", "})"),
        _ => return ty.to_string(),
    };
    let lines: String = match (ty, ty.element()) {
        (_, Some(element)) if !matches!(element, Type::Tuple(_) | Type::Object(_)) => {
            return [open, &type_text(element, indent), close].concat();
        }
        (Type::Object(types), _) => types
            .iter()
            .map(|(name, ty)| line(&format!("{name}: "), ty))
            .collect(),
        _ => ty.member_types().iter().map(|ty| line("", ty)).collect(),
    };
    let before_close = if lines.is_empty() {
        String::new()
    } else {
        format!("\n{}", " ".repeat(indent))
    };
    [open, &lines, &before_close, close].concat()
}

pub fn console_text(value: &Value) -> String {
    let mut text = String::new();
    write(value, 0, &mut text);
    text
}

fn write(value: &Value, indent: usize, text: &mut String) {
    let (open, close) = match value.data() {
        Data::Unknown(_) => return text.push_str("(known after apply)"),
        _ if value.is_sensitive() => return text.push_str("(sensitive value)"),
        _ if value.is_ephemeral() => return text.push_str("(ephemeral value)"),
        Data::Null(ty) => return text.push_str(&null(ty)),
        Data::Bool(flag) => return text.push_str(&flag.to_string()),
        Data::Number(number) => return text.push_str(&number.to_string()),
        Data::String(string) if string.contains('\n') => return heredoc(string, indent, text),
        Data::String(string) => return text.push_str(&quote(string)),
        Data::List(_) => ("tolist([", "])"),
        Data::Set(_) => ("toset([", "])"),
        Data::Tuple(_) => ("[", "]"),
        Data::Map(_) => ("tomap({", "})"),
        Data::Object(_) => ("{", "}"),
    };
    text.push_str(open);
    for item in value.items().unwrap_or_default() {
        new_line(indent + 2, text);
        write(item, indent + 2, text);
        text.push(',');
    }
    for (key, field) in value.fields().into_iter().flatten() {
        new_line(indent + 2, text);
        write(&key.clone().into(), indent + 2, text);
        text.push_str(" = ");
        write(field, indent + 2, text);
    }
    if value.member_count() != Some(0) {
        new_line(indent, text);
    }
    text.push_str(close);
}

fn new_line(indent: usize, text: &mut String) {
    text.push('\n');
    text.extend(std::iter::repeat_n(' ', indent));
}

fn null(ty: &Type) -> String {
    match ty {
        Type::Dynamic => "null".to_owned(),
        Type::Bool | Type::Number | Type::String => format!("to{ty}(null)"),
        Type::List(element) => format!("tolist(null) /* of {element} */"),
        Type::Set(element) => format!("toset(null) /* of {element} */"),
        Type::Map(element) => format!("tomap(null) /* of {element} */"),
        Type::Tuple(_) | Type::Object(_) => format!("null /* {ty} */"),
    }
}

fn heredoc(string: &str, indent: usize, text: &mut String) {
    let mut delimiter = "EOT".to_owned();
    while string.split('\n').any(|line| line.trim() == delimiter) {
        delimiter.push('_');
    }
    text.push_str(if indent > 0 { "<<-" } else { "<<" });
    text.push_str(&delimiter);
    for line in string.split('\n').chain([&*delimiter]) {
        new_line(indent, text);
        text.push_str(line);
    }
}
