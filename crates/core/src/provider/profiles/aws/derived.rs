//! Arguments that the aws provider fills in or disregards, depending on other arguments.

use crate::provider::Request;
use crate::provider::profile::{Patterns, matches};
use crate::value::{Type, Value};

pub fn derive_arguments(request: &Request) -> Value {
    let (prior, configured) = (request.prior, request.configured);
    match &*request.schema.type_name {
        "aws_acm_certificate" => with_domains(configured, prior),
        "aws_alb" | "aws_lb" if configured.text("load_balancer_type") == Some("network") => {
            configured
                .with_default(
                    "dns_record_client_routing_policy",
                    "any_availability_zone".into(),
                )
                .with_default("enable_cross_zone_load_balancing", false.into())
        }
        // A rule for every protocol has no ports, and is read back with zeros.
        "aws_security_group_rule" if matches!(configured.text("protocol"), Some("-1" | "all")) => {
            let unused = ["from_port", "to_port"]
                .into_iter()
                .filter(|port| prior.field(port) == 0_i64.into());
            unused.fold(configured.clone(), |rule, port| {
                rule.with(port, prior.field(port))
            })
        }
        "aws_sqs_queue" if prior.is_null() && configured.is_true("sqs_managed_sse_enabled") => {
            configured.with_default("kms_data_key_reuse_period_seconds", 0_i64.into())
        }
        "aws_s3_bucket_lifecycle_configuration" => each_block(configured, "rule", &|rule| {
            each_block(rule, "filter", &|filter| {
                if filter.members().all(Value::is_empty) {
                    filter.with("prefix", "".into())
                } else {
                    filter.clone()
                }
            })
        }),
        _ => configured.clone(),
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

const APPLICATION_ONLY: Patterns = "client_keep_alive desync_mitigation_mode drop_invalid_header_fields enable_http2 \
     enable_tls_version_and_cipher_suite_headers enable_waf_fail_open enable_xff_client_port \
     idle_timeout preserve_host_header xff_header_processing_mode";

/// Only an application load balancer has these settings, though the schema gives all a default.
pub fn ignores_argument(request: &Request, dotted: &str) -> bool {
    let kind = request.configured.text("load_balancer_type");
    kind.is_some_and(|kind| kind != "application")
        && matches("aws_alb aws_lb", &request.schema.type_name)
        && matches(APPLICATION_ONLY, dotted)
}
