//! How the real clouds name, and refuse, the kinds of object that lessons use.

use super::Refusal;
use crate::value::Value;

/// Providers whose resources live in the state alone.
const LOCAL_PROVIDERS: &[&str] = &["terraform_", "random_", "null_", "time_", "tls_"];

pub fn is_remote(type_name: &str) -> bool {
    !LOCAL_PROVIDERS
        .iter()
        .any(|prefix| type_name.starts_with(prefix))
}

pub struct Kind {
    type_name: &'static str,
    /// Templates for what the cloud computes, filled in this order; `complete` has their syntax.
    pub computed: &'static [(&'static str, &'static str)],
    /// Optional arguments that the provider never reads back, and so leaves null.
    pub unread: &'static [&'static str],
    /// Attributes that no two objects may share, taken together.
    unique: &'static [&'static str],
    /// A size that cannot be lowered.
    grows_only: Option<&'static str>,
    pub holds_data: bool,
}

const PLAIN: Kind = Kind {
    type_name: "",
    computed: &[],
    unread: &[],
    unique: &[],
    grows_only: None,
    holds_data: false,
};

const KINDS: &[Kind] = &[
    Kind {
        type_name: "aws_vpc",
        computed: &[
            ("id", "vpc-{hex}"),
            ("arn", "arn:aws:ec2:{region}:{account}:vpc/{id}"),
            ("default_network_acl_id", "acl-{hex}"),
            ("default_route_table_id", "rtb-{hex}"),
            ("default_security_group_id", "sg-{hex}"),
            ("dhcp_options_id", "dopt-{hex}"),
            ("main_route_table_id", "{default_route_table_id}"),
            ("owner_id", "{account}"),
        ],
        unread: &["ipv4_ipam_pool_id", "ipv4_netmask_length"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_subnet",
        computed: &[
            ("id", "subnet-{hex}"),
            ("arn", "arn:aws:ec2:{region}:{account}:subnet/{id}"),
            ("availability_zone", "{region}a"),
            ("availability_zone_id", "use1-az1"),
            ("owner_id", "{account}"),
            ("private_dns_hostname_type_on_launch", "ip-name"),
        ],
        unread: &[
            "ipv4_ipam_pool_id",
            "ipv4_netmask_length",
            "ipv6_ipam_pool_id",
            "ipv6_netmask_length",
        ],
        unique: &["vpc_id", "cidr_block"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_instance",
        computed: &[
            ("id", "i-{hex}"),
            ("arn", "arn:aws:ec2:{region}:{account}:instance/{id}"),
            ("availability_zone", "{region}a"),
            ("instance_initiated_shutdown_behavior", "stop"),
            ("instance_state", "running"),
            ("primary_network_interface_id", "eni-{hex}"),
            ("private_ip", "{ip}"),
            ("private_dns", "{id}.ec2.internal"),
            ("tenancy", "default"),
            (
                "root_block_device",
                r#"[{"delete_on_termination":true,"device_name":"/dev/sda1","encrypted":false,"volume_id":"vol-{hex}","volume_size":8,"volume_type":"gp2"}]"#,
            ),
        ],
        unread: &["user_data", "volume_tags"],
        holds_data: true,
        ..PLAIN
    },
    Kind {
        type_name: "aws_ebs_volume",
        computed: &[
            ("id", "vol-{hex}"),
            ("arn", "arn:aws:ec2:{region}:{account}:volume/{id}"),
            ("create_time", "2026-01-01T00:00:00Z"),
            ("iops", "3000"),
            ("type", "gp2"),
        ],
        grows_only: Some("size"),
        holds_data: true,
        ..PLAIN
    },
    Kind {
        type_name: "aws_volume_attachment",
        computed: &[("id", "vai-{hex}")],
        unread: &[
            "force_detach",
            "skip_destroy",
            "stop_instance_before_detaching",
        ],
        unique: &["instance_id", "device_name"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_security_group",
        computed: &[
            ("id", "sg-{hex}"),
            ("arn", "arn:aws:ec2:{region}:{account}:security-group/{id}"),
            ("name", "terraform-{hex}"),
            ("owner_id", "{account}"),
        ],
        unique: &["vpc_id", "name"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_iam_user",
        computed: &[
            ("id", "{name}"),
            ("arn", "arn:aws:iam::{account}:user{path}{name}"),
            ("unique_id", "AIDA{hex}"),
        ],
        unique: &["name"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_iam_role",
        computed: &[
            ("name", "terraform-{hex}"),
            ("id", "{name}"),
            ("arn", "arn:aws:iam::{account}:role{path}{name}"),
            ("create_date", "2026-01-01T00:00:00Z"),
            ("unique_id", "AROA{hex}"),
        ],
        unique: &["name"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_iam_policy",
        computed: &[
            ("name", "terraform-{hex}"),
            ("arn", "arn:aws:iam::{account}:policy{path}{name}"),
            ("id", "{arn}"),
            ("policy_id", "ANPA{hex}"),
        ],
        unread: &["delay_after_policy_creation_in_ms"],
        unique: &["name"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_iam_role_policy",
        computed: &[("name", "terraform-{hex}"), ("id", "{role}:{name}")],
        ..PLAIN
    },
    Kind {
        type_name: "aws_iam_user_policy",
        computed: &[("name", "terraform-{hex}"), ("id", "{user}:{name}")],
        ..PLAIN
    },
    Kind {
        type_name: "aws_cloudwatch_log_group",
        computed: &[
            ("name", "terraform-{hex}"),
            ("id", "{name}"),
            ("arn", "arn:aws:logs:{region}:{account}:log-group:{name}"),
        ],
        unique: &["region", "name"],
        ..PLAIN
    },
    Kind {
        type_name: "aws_sqs_queue",
        computed: &[
            ("name", "terraform-{hex}"),
            ("id", "https://sqs.{region}.amazonaws.com/{account}/{name}"),
            ("url", "{id}"),
            ("arn", "arn:aws:sqs:{region}:{account}:{name}"),
        ],
        ..PLAIN
    },
    Kind {
        type_name: "aws_s3_bucket",
        computed: &[
            ("bucket", "terraform-{hex}"),
            ("id", "{bucket}"),
            ("arn", "arn:aws:s3:::{bucket}"),
            ("bucket_domain_name", "{bucket}.s3.amazonaws.com"),
            (
                "bucket_regional_domain_name",
                "{bucket}.s3.{region}.amazonaws.com",
            ),
        ],
        unique: &["bucket"],
        holds_data: true,
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_resource_group",
        computed: &[("id", "/subscriptions/{subscription}/resourceGroups/{name}")],
        unique: &["name"],
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_virtual_network",
        computed: &[
            ("id", "{group}/Microsoft.Network/virtualNetworks/{name}"),
            ("guid", "{uuid}"),
        ],
        unique: &["resource_group_name", "name"],
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_subnet",
        computed: &[(
            "id",
            "{group}/Microsoft.Network/virtualNetworks/{virtual_network_name}/subnets/{name}",
        )],
        unique: &["resource_group_name", "virtual_network_name", "name"],
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_network_interface",
        computed: &[
            ("id", "{group}/Microsoft.Network/networkInterfaces/{name}"),
            ("private_ip_address", "{ip}"),
        ],
        unique: &["resource_group_name", "name"],
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_windows_virtual_machine",
        ..AZURE_MACHINE
    },
    Kind {
        type_name: "azurerm_linux_virtual_machine",
        ..AZURE_MACHINE
    },
    Kind {
        type_name: "azurerm_managed_disk",
        computed: &[
            ("id", "{group}/Microsoft.Compute/disks/{name}"),
            ("disk_iops_read_write", "500"),
            ("disk_mbps_read_write", "100"),
        ],
        unread: &["logical_sector_size"],
        unique: &["resource_group_name", "name"],
        grows_only: Some("disk_size_gb"),
        holds_data: true,
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_virtual_machine_data_disk_attachment",
        computed: &[("id", "{virtual_machine_id}/dataDisks/{managed_disk_id/}")],
        unique: &["virtual_machine_id", "lun"],
        ..PLAIN
    },
    Kind {
        type_name: "kubernetes_namespace",
        ..NAMESPACE
    },
    Kind {
        type_name: "kubernetes_namespace_v1",
        ..NAMESPACE
    },
    Kind {
        type_name: "terraform_data",
        computed: &[("id", "{uuid}")],
        ..PLAIN
    },
    Kind {
        type_name: "random_uuid",
        computed: &[("result", "{uuid}"), ("id", "{result}")],
        ..PLAIN
    },
    Kind {
        type_name: "random_integer",
        computed: &[("result", "{min}"), ("id", "{result}")],
        ..PLAIN
    },
    Kind {
        type_name: "random_string",
        computed: &[("result", "{hex}"), ("id", "{result}")],
        ..PLAIN
    },
    Kind {
        type_name: "random_password",
        computed: &[
            ("result", "{hex}"),
            ("bcrypt_hash", "{hex}"),
            ("id", "none"),
        ],
        ..PLAIN
    },
];

const AZURE_MACHINE: Kind = Kind {
    computed: &[
        ("id", "{group}/Microsoft.Compute/virtualMachines/{name}"),
        ("computer_name", "{name}"),
        ("private_ip_address", "{ip}"),
        ("virtual_machine_id", "{uuid}"),
    ],
    unread: &["custom_data"],
    unique: &["resource_group_name", "name"],
    holds_data: true,
    ..PLAIN
};

const NAMESPACE: Kind = Kind {
    computed: &[("id", "{metadata.name}")],
    unique: &["id"],
    holds_data: true,
    ..PLAIN
};

pub fn find(type_name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.type_name == type_name)
}

impl Kind {
    fn unique_parts(&self, object: &Value) -> Vec<String> {
        self.unique
            .iter()
            .map(|name| format!("{name} = {}", object.field(name).to_json_text()))
            .collect()
    }

    pub fn unique_name(&self, object: &Value) -> Option<String> {
        let is_named = object
            .get(self.unique.last()?)
            .is_some_and(|name| !name.is_null() && name.as_str() != Some(""));
        is_named.then(|| format!("{} {}", self.type_name, self.unique_parts(object).join(" ")))
    }

    pub fn taken(&self, object: &Value, holder: &str) -> Refusal {
        let hidden = self
            .unique
            .iter()
            .any(|name| object.field(name).has_sensitive());
        let what = if hidden {
            self.unique.join(" and ")
        } else {
            self.unique_parts(object).pop().unwrap_or_default()
        };
        let holder = if hidden { "another object" } else { holder };
        Refusal {
            summary: format!("This {} already exists", self.type_name),
            detail: format!("The cloud refuses a second one with {what}: {holder} has it."),
        }
    }

    pub fn check_update(&self, old: &Value, new: &Value) -> Result<(), Refusal> {
        let Some(size) = self.grows_only else {
            return Ok(());
        };
        match (old.field(size).as_number(), new.field(size).as_number()) {
            (Some(old), Some(new)) if new < old => Err(Refusal {
                summary: "A disk cannot be made smaller".into(),
                detail: format!(
                    "{size} would go from {old} to {new}. The plan cannot tell; the cloud refuses when it is asked."
                ),
            }),
            _ => Ok(()),
        }
    }
}
