//! The service worker, which is told here what makes up the release.

use crate::assets::{files_in, hash_of};
use anyhow::Result;
use serde_json::json;
use std::fs;
use std::path::Path;

/// It lies at the top of the site, since it can serve only what is under it.
pub const SERVICE_WORKER: &str = "service-worker.js";

/// To be called once all else is written. `build` is the folder of assets.
pub fn write_service_worker(site: &Path, build: &str) -> Result<()> {
    let bundled = site.join(build).join("bundle").join(SERVICE_WORKER);
    let script = fs::read_to_string(&bundled)?;
    fs::remove_file(bundled)?;
    let files = files_in(site)?;
    let (assets, pages): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.starts_with(build));
    let pages = pages.iter().filter_map(|it| it.strip_suffix("index.html"));
    let release = json!({
        "version": hash_of(site)?,
        "build": build,
        "pages": Vec::from_iter(pages.map(|folder| format!("./{folder}"))),
        "assets": assets,
    });
    let script = format!("const RELEASE = {release};\n{script}");
    Ok(fs::write(site.join(SERVICE_WORKER), script)?)
}
