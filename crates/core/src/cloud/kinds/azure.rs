//! The objects of Azure.

use super::{Kind, PLAIN};

pub const KINDS: &[Kind] = &[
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
            ("private_ip_addresses", r#"["{private_ip_address}"]"#),
            ("ip_configuration.primary", "true"),
            (
                "ip_configuration.private_ip_address",
                "{private_ip_address}",
            ),
        ],
        unique: &["resource_group_name", "name"],
        ..PLAIN
    },
    Kind {
        type_name: "azurerm_windows_virtual_machine",
        ..MACHINE
    },
    Kind {
        type_name: "azurerm_linux_virtual_machine",
        ..MACHINE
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
    },
    Kind {
        type_name: "azurerm_virtual_machine_data_disk_attachment",
        computed: &[("id", "{virtual_machine_id}/dataDisks/{managed_disk_id/}")],
        unique: &["virtual_machine_id", "lun"],
        ..PLAIN
    },
];

const MACHINE: Kind = Kind {
    computed: &[
        ("id", "{group}/Microsoft.Compute/virtualMachines/{name}"),
        ("computer_name", "{name}"),
        ("private_ip_address", "{ip}"),
        ("private_ip_addresses", r#"["{private_ip_address}"]"#),
        ("allow_extension_operations", "true"),
        ("automatic_updates_enabled", "true"),
        ("enable_automatic_updates", "true"),
        ("provision_vm_agent", "true"),
        ("os_disk.name", "{name}_OsDisk_1"),
        ("os_disk.disk_size_gb", "127"),
        (
            "os_disk.id",
            "{group}/Microsoft.Compute/disks/{os_disk.name}",
        ),
        ("os_managed_disk_id", "{os_disk.id}"),
        ("patch_assessment_mode", "ImageDefault"),
        ("patch_mode", "AutomaticByOS"),
        ("virtual_machine_id", "{uuid}"),
    ],
    unread: &["custom_data"],
    unique: &["resource_group_name", "name"],
    holds_data: true,
    ..PLAIN
};
