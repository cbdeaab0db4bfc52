//! Between paths in an upload, and paths from the folder that Terraform runs in.

use super::is_configuration;
use planlab_lesson::Files;

/// With its slash, or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn parent(folder: &str) -> &str {
    folder_of(folder.strip_suffix('/').unwrap_or(folder))
}

pub fn common_folder<'a>(mut paths: impl Iterator<Item = &'a str>) -> &'a str {
    let mut folder = folder_of(paths.next().unwrap_or_default());
    for path in paths {
        while !path.starts_with(folder) {
            folder = parent(folder);
        }
    }
    folder
}

pub fn relative(root: &str, path: &str) -> String {
    match path.strip_prefix(root) {
        Some(rest) => rest.to_owned(),
        None => format!("../{}", relative(parent(root), path)),
    }
}

/// Never outside the top, whatever path a link gave.
fn absolute(root: &str, path: &str) -> String {
    let mut steps = Vec::new();
    for step in root.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            name => steps.push(name),
        }
    }
    steps.join("/")
}

/// The files where they were in the upload, less any state or plan that was pasted into one.
pub fn for_download(files: &Files, root: &str) -> Files {
    let climb = files.keys().map(|path| path.matches("../").count()).max();
    let missing = climb.unwrap_or(0).saturating_sub(root.matches('/').count());
    let root = format!("{}{root}", "root/".repeat(missing));
    let kept = files.iter().filter(|(_, text)| is_configuration(text));
    kept.map(|(path, text)| (absolute(&root, path), text.clone()))
        .collect()
}
