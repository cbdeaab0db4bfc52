//! The functions that convert types, such as `tostring` and `tolist`.

use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::value::Value;

const VALUE: &[Param] = &[Param::any("value").nullable().any_unknown().marked_inside()];

pub const FUNCTIONS: &[Function] = &[
    Function::new("tobool", VALUE, Kind::Bool, to_declared_type),
    Function::new("tonumber", VALUE, Kind::Number, to_declared_type),
    Function::new("tostring", VALUE, Kind::String, to_declared_type),
    Function::new("tolist", VALUE, Kind::List(&Kind::Any), to_declared_type),
    Function::new("toset", VALUE, Kind::Set(&Kind::Any), to_declared_type),
    Function::new("tomap", VALUE, Kind::Map(&Kind::Any), to_declared_type),
];

fn to_declared_type(args: &Arguments) -> Result<Value> {
    let ty = args.function.returns.ty();
    let converted = args.convert(0, &args[0], &ty)?;
    Ok(if args[0].is_known() {
        converted
    } else {
        Value::unknown(ty)
    })
}
