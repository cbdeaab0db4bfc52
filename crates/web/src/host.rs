//! What a workbench needs from the page around it. It reaches storage, the address bar and the
//! planner only through its host, so a page can hold several workbenches.

use crate::browser::BrowserStorage;
use crate::links::AddressBar;
use crate::planner::Planner;
use planlab_workbench::{Destination, DraftStore, Retained, Workbench};

/// Cuts a workbench down to what may be saved or shared.
pub type Retain = fn(&Workbench, Destination) -> Retained;

pub struct Host {
    pub planner: Planner,
    /// Without one, nothing is saved.
    pub store: Option<DraftStore>,
    /// Without one, links can be made but are not opened.
    pub address_bar: Option<AddressBar>,
    pub retain: Retain,
}

impl Host {
    /// A workbench inside another page. It touches no drafts.
    pub fn embedded(planner: Planner) -> Self {
        Self {
            planner,
            store: None,
            address_bar: None,
            retain: Workbench::retain_all,
        }
    }

    pub fn lesson(slug: &str, planner: Planner) -> Self {
        let (shared, own) = (BrowserStorage::local(), BrowserStorage::session());
        Self {
            store: Some(DraftStore::open(slug, Box::new(shared), Box::new(own))),
            address_bar: Some(AddressBar),
            ..Self::embedded(planner)
        }
    }

    /// The reader's own files may hold secrets, so only what the plan reads is saved.
    pub fn playground(slug: &str, planner: Planner) -> Self {
        Self {
            retain: Workbench::retain_what_is_read,
            ..Self::lesson(slug, planner)
        }
    }
}
