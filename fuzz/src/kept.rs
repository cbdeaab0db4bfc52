//! Targets for what the page stores and shares, which may come from a stranger.

use planlab_web::bench::Bench;
use planlab_web::link;

/// As a link's fragment, and as what a link holds.
pub fn link(text: &str) {
    let _ = link::read(text);
    if let Ok(fragment) = link::write(text) {
        assert_eq!(link::read(&fragment).ok().as_deref(), Some(text));
    }
}

pub fn draft(text: &str) {
    let Ok(mut bench) = Bench::from_draft(text, &[]) else {
        return;
    };
    for moment in 0..bench.timeline().len() {
        bench.go_to(moment);
        for variant in bench.shown_variants() {
            bench.scene(variant);
            bench.ids(variant);
        }
        bench.texts(bench.open_document());
        bench.edit("typed");
        bench.outline();
    }
    assert!(Bench::from_draft(&bench.to_draft(), &[]).is_ok());
    bench.rewind();
    assert!(Bench::from_draft(&bench.for_link().to_draft(), &[]).is_ok());
}
