//! The app for the playground. It stands apart so that no lesson has to load it.

fn main() {
    planlab_web::app::start_playground();
}
