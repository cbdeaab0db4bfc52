//! The sentence that says why a change is unexplained.

use crate::explain::Analysis;
use crate::explain::assumptions::wording;
use crate::explain::intent::Doubt;
use crate::explain::words::code;

impl Analysis<'_> {
    pub(super) fn doubt(&self, doubt: &Doubt) -> String {
        let reason = match doubt {
            Doubt::Assumed(at) => format!(
                "it depends on {}, which planlab had to assume, so Terraform may not plan it",
                wording(&self.evidence.changes.assumptions[*at].assumed).subject
            ),
            Doubt::MayHaveMoved => "an object that this plan creates may be the same one at a new \
                                    address, but the plan does not say for sure"
                .into(),
            Doubt::MovedAway => "nobody moves an object in order to destroy it, so check the \
                                 moved block's destination"
                .into(),
            Doubt::MayHaveShifted => "an instance that stays takes over its values, so you may \
                                      have removed that one, and not this one"
                .into(),
            Doubt::MayReadPosition => "it takes over a sibling's value, as if by position, and a \
                                       plan alone cannot say whether you meant that"
                .into(),
            Doubt::NothingFits => "none of the objects beside it is kept either, which also \
                                   happens with the wrong state, workspace or variables"
                .into(),
            Doubt::NoReason => "the plan gives no reason".into(),
            Doubt::ImportMismatch => "an import is meant to keep an object, and the configuration \
                                      does not fit this one"
                .into(),
            Doubt::Drift => "no edit asks for it, only the change made outside Terraform".into(),
            Doubt::DataAnswer { argument, block } => format!(
                "{} comes from {}, which can give a new answer with no edit",
                code(argument),
                code(block)
            ),
            Doubt::CloudMayDiffer(argument) => format!(
                "the cloud can add to {} or store it differently, and then this happens on every \
                 plan with no edit",
                code(argument)
            ),
            Doubt::NoEditSeen => "nothing that forces the replacement has a known new value, so \
                                  no edit can be seen behind it"
                .into(),
            Doubt::UnnamedTrigger => "a plan does not say which object that is, and it may be \
                                      one whose change was not meant"
                .into(),
            Doubt::Inherited => "the change that it follows from is unexplained too".into(),
        };
        format!("It is unexplained: {reason}.")
    }
}
