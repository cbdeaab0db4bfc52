//! The functions that the aws provider defines, such as `provider::aws::arn_parse`.

use crate::diagnostic::Result;
use crate::eval::{Arguments, Function, Kind, Param};
use crate::value::{Name, Value};

const ARN: &[Param] = &[Param::string("arn")];
const ARN_PARTS: &[Param] = &[
    Param::string("partition"),
    Param::string("service"),
    Param::string("region"),
    Param::string("account_id"),
    Param::string("resource"),
];

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "provider::aws::arn_build",
        ARN_PARTS,
        Kind::String,
        |args| Ok(arn(args.iter().filter_map(Value::as_str))),
    ),
    Function::new("provider::aws::arn_parse", ARN, Kind::Any, |args| {
        let names = ARN_PARTS.iter().map(|part| Name::from(part.name));
        Ok(Value::object(
            names.zip(arn_parts(args)?.map(Value::from)).collect(),
        ))
    }),
    Function::new(
        "provider::aws::trim_iam_role_path",
        ARN,
        Kind::String,
        |args| match arn_parts(args)? {
            [partition, "iam", "", account, resource] if resource.starts_with("role/") => {
                let name = resource.rsplit('/').next().unwrap_or_default();
                Ok(arn([
                    partition,
                    "iam",
                    "",
                    account,
                    &format!("role/{name}"),
                ]
                .into_iter()))
            }
            _ => Err(args.failed_at(0, "it is not the ARN of an IAM role")),
        },
    ),
    Function::new(
        "provider::aws::user_agent",
        &[
            Param::string("product_name"),
            Param::string("product_version"),
            Param::string("comment"),
        ],
        Kind::String,
        user_agent,
    ),
];

fn arn<'a>(parts: impl Iterator<Item = &'a str>) -> Value {
    parts
        .fold("arn".to_owned(), |arn, part| arn + ":" + part)
        .into()
}

fn arn_parts<'a>(args: &'a Arguments) -> Result<[&'a str; 5]> {
    let parts = args
        .string(0)
        .strip_prefix("arn:")
        .unwrap_or_default()
        .splitn(5, ':');
    let parts = parts.collect::<Vec<_>>().try_into();
    parts.map_err(|_| {
        args.failed_at(
            0,
            "it is not of the form arn:partition:service:region:account:resource",
        )
    })
}

fn user_agent(args: &Arguments) -> Result<Value> {
    let (name, version, comment) = (args.string(0), args.string(1), args.string(2));
    if name.is_empty() {
        return Err(args.failed_at(0, "it must not be empty"));
    }
    let version = if version.is_empty() {
        String::new()
    } else {
        format!("/{version}")
    };
    let comment = if comment.is_empty() {
        String::new()
    } else {
        format!(" ({comment})")
    };
    Ok(format!("{name}{version}{comment}").into())
}
