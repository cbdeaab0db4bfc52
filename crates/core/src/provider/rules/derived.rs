//! Values that follow from other arguments, or from the provider block.

use super::{Members, Types, covers};
use crate::provider::Request;
use crate::value::{Type, Value};

/// The configuration, with the arguments that the provider fills in before it plans.
pub fn with_derived_arguments(request: &Request) -> Value {
    let Request {
        schema,
        prior,
        configured,
        settings,
    } = *request;
    let or_else = |object: Value, name: &str, fallback: Value| {
        if object.field(name).is_null() && !fallback.is_null() {
            object.with(name, fallback)
        } else {
            object
        }
    };
    let region = schema.block.attributes.get("region");
    let configured = if region.is_some_and(|region| region.default.is_some()) {
        // An object stays where it is when the provider block moves to another region.
        let held = or_else(configured.clone(), "region", prior.field("region"));
        or_else(
            held,
            "region",
            settings.region.clone().unwrap_or(Value::NULL),
        )
    } else {
        configured.clone()
    };
    match &*schema.type_name {
        // One argument under an old name and a new one.
        "random_string" | "random_password" => {
            let both = or_else(configured.clone(), "number", configured.field("numeric"));
            or_else(both, "numeric", configured.field("number"))
        }
        "aws_acm_certificate" => with_domains(&configured, prior),
        "aws_alb" | "aws_lb" if configured.text("load_balancer_type") == Some("network") => {
            let routed = or_else(
                configured,
                "dns_record_client_routing_policy",
                "any_availability_zone".into(),
            );
            or_else(routed, "enable_cross_zone_load_balancing", false.into())
        }
        // A rule for every protocol has no ports, and is read back with zeros.
        "aws_security_group_rule" if matches!(configured.text("protocol"), Some("-1" | "all")) => {
            let unused = ["from_port", "to_port"]
                .into_iter()
                .filter(|port| prior.field(port) == 0_i64.into());
            unused.fold(configured, |rule, port| rule.with(port, prior.field(port)))
        }
        "aws_sqs_queue"
            if prior.is_null()
                && configured.field("sqs_managed_sse_enabled").as_bool() == Some(true) =>
        {
            or_else(
                configured,
                "kms_data_key_reuse_period_seconds",
                0_i64.into(),
            )
        }
        "aws_s3_bucket_lifecycle_configuration" => each_block(&configured, "rule", &|rule| {
            each_block(rule, "filter", &|filter| {
                if filter.members().all(Value::is_empty) {
                    filter.with("prefix", "".into())
                } else {
                    filter.clone()
                }
            })
        }),
        _ => configured,
    }
}

/// A certificate's domains are known while planning, so `for_each` can make their records.
fn with_domains(certificate: &Value, prior: &Value) -> Value {
    let [domain, others] =
        ["domain_name", "subject_alternative_names"].map(|name| certificate.field(name));
    let is_kept = others.is_null() && domain == prior.field("domain_name");
    if domain.is_null() || !others.is_known() || is_kept {
        return certificate.clone();
    }
    let domains = Value::set(
        Type::String,
        others.members().chain([&domain]).cloned().collect(),
    );
    let certificate = certificate.with("subject_alternative_names", domains.clone());
    let options = certificate.field("domain_validation_options").ty();
    let is_new = prior.is_null() && certificate.text("validation_method") == Some("DNS");
    let Some(element @ Type::Object(members)) = options.element().filter(|_| is_new) else {
        return certificate;
    };
    let option = |domain: &Value| {
        let unknown = members
            .iter()
            .map(|(name, ty)| (name.clone(), Value::unknown(ty.clone())));
        Value::object(unknown.collect()).with("domain_name", domain.clone())
    };
    certificate.with(
        "domain_validation_options",
        Value::set(element.clone(), domains.members().map(option).collect()),
    )
}

fn each_block(object: &Value, name: &str, change: &dyn Fn(&Value) -> Value) -> Value {
    object.with(
        name,
        object.field(name).map_members(|_, block| change(block)),
    )
}

/// What an update leaves to be known after apply, and the members whose change does that.
const RECOMPUTED: &[(Types, Members, &[&str])] =
    &[("aws_lb aws_alb", "subnet_mapping", &["subnets"])];

pub fn with_recomputed(
    type_name: &str,
    planned: &Value,
    configured: &Value,
    changed: &dyn Fn(&str) -> bool,
) -> Value {
    planned.map_members(|step, member| {
        let name = step.name().map_or("", |name| name);
        let applies = |(types, members, causes): &(Types, Members, &[&str])| {
            covers(types, members, type_name, name) && causes.iter().any(|cause| changed(cause))
        };
        if configured.field(name).is_empty() && RECOMPUTED.iter().any(applies) {
            Value::unknown(member.ty())
        } else {
            member.clone()
        }
    })
}

const OF_APPLICATION_BALANCERS: Members = "client_keep_alive desync_mitigation_mode drop_invalid_header_fields enable_http2 \
     enable_tls_version_and_cipher_suite_headers enable_waf_fail_open enable_xff_client_port \
     idle_timeout preserve_host_header xff_header_processing_mode";

/// Whether the provider plans nothing for an argument, since it is for another kind of object.
pub fn is_ignored(request: &Request, dotted: &str) -> bool {
    let kind = request.configured.text("load_balancer_type");
    kind.is_some_and(|kind| kind != "application")
        && covers(
            "aws_alb aws_lb",
            OF_APPLICATION_BALANCERS,
            &request.schema.type_name,
            dotted,
        )
}
