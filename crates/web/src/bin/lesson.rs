//! The app for a lesson.

fn main() {
    planlab_web::app::start_lesson();
}
