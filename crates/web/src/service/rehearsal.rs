//! Browsers optimise only code that has run for a while. A rehearsal spares the reader's first
//! large plan that wait, in either worker, since they share their code.

use super::{Service, reply};
use crate::protocol::{Failure, Scene};
use planlab_lesson::Files;

const OBJECTS: usize = 600;
const ROUNDS: usize = 4;
const CONFIGURATION: &str = r#"
variable "names" {
  type = list(string)
}
resource "terraform_data" "it" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
"#;

fn counting_from(first: usize) -> Files {
    let names = Vec::from_iter((first..OBJECTS).map(|number| format!("name-{number}")));
    let variables = format!("names = {names:#?}\n");
    [
        ("main.tf".to_owned(), CONFIGURATION.to_owned()),
        ("terraform.tfvars".to_owned(), variables),
    ]
    .into()
}

impl Service {
    pub(super) fn rehearse(&mut self) -> Result<(), Failure> {
        let mut scene = Scene {
            files: counting_from(0),
            applied: counting_from(0),
            ..Scene::default()
        };
        let applied = self.apply(&scene)?.world.expect("an apply gives a world");
        for round in 1..=ROUNDS {
            self.forget_worlds();
            scene.world = self.read_state(&applied.saved.state)?.saved.clone();
            scene.files = counting_from(round);
            reply(Ok(self.planned(&scene)?));
        }
        self.forget_worlds();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::GrowingCatalog;

    // The page drops the answer, so nothing else would notice a failure.
    #[test]
    fn a_rehearsal_succeeds_fetches_no_provider_and_leaves_nothing_behind() {
        let catalog = GrowingCatalog::starting_with(r#"{"providers":["aws"],"lines":[]}"#);
        let mut service = Service::new(catalog.clone());
        assert_eq!(service.rehearse(), Ok(()));
        assert_eq!(catalog.take_missed(), None);
        assert!(service.worlds.is_empty() && service.baselines.is_empty());
    }
}
