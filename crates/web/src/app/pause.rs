//! Work that can wait for a pause in the typing.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

/// Goes up whenever something that `watch` tracks changes, even if it then changes back.
pub fn turns(watch: impl Fn() + Send + Sync + 'static) -> Memo<u32> {
    Memo::new(move |last: Option<&u32>| {
        watch();
        last.map_or(0, |last| last + 1)
    })
}

/// False from each turn until `milliseconds` have passed without another.
pub fn has_paused(turns: Memo<u32>, milliseconds: u32) -> Memo<bool> {
    let paused_at = RwSignal::new(turns.get_untracked());
    // The effect keeps each timeout until the next, and dropping one cancels it.
    Effect::new(move |_: Option<Timeout>| {
        let turn = turns.get();
        Timeout::new(milliseconds, move || _ = paused_at.try_set(turn))
    });
    Memo::new(move |_| paused_at.get() == turns.get())
}
