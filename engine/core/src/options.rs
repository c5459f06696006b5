//! How content is played.

use crate::{Rules, Step};
use emberglass_device::Extent;
use emberglass_formats::files::Files;
use std::sync::Arc;

/// What to do when the content and the picture differ in shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// Cover the picture, and crop the content.
    #[default]
    Fill,
    /// Show all of the content, between black bars.
    Fit,
    /// Distort the content to the picture's shape.
    Stretch,
}

/// How the host waits for scripts to run and text to be laid out.
#[derive(Clone)]
pub enum Worker {
    /// [`Player::advance`](crate::Player::advance) waits for the work, so the frame is always ready to draw.
    Blocking,
    /// Nothing waits. A thread calls this function whenever a frame is ready to draw.
    Waking(Arc<dyn Fn() + Send + Sync>),
}

/// How content is played.
#[derive(Clone)]
pub struct Options {
    /// The size of the picture. The default is 1920x1080.
    pub size: Extent,
    /// How the content is framed.
    pub scaling: Scaling,
    /// Which optimisations run. [`Rules::REFERENCE`] is counted against the budgets, but not held to them.
    pub rules: Rules,
    /// Whether to play what can be played when there are gaps.
    pub partial: bool,
    /// Values for user properties, each as `NAME=VALUE`.
    pub choices: Vec<String>,
    /// Wallpaper Engine's `assets` folder, whose textures are preferred to look-alikes.
    pub assets: Option<Arc<dyn Files>>,
    /// The seed of everything random.
    pub seed: u64,
    /// The pictures that image properties name, by token.
    pub images: Option<Arc<dyn Files>>,
    /// The last [`Player::take_storage`](crate::Player::take_storage), for scripts to find in `localStorage`.
    pub storage: String,
    /// How the host waits for scripts and text.
    pub worker: Worker,
    /// The world as the first frame finds it. Its `seconds` are ignored.
    pub start: Step,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: Extent::new(1920, 1080),
            scaling: Scaling::default(),
            rules: Rules::DEFAULT,
            partial: false,
            choices: Vec::new(),
            assets: None,
            seed: 0,
            images: None,
            storage: String::new(),
            worker: Worker::Blocking,
            start: Step::default(),
        }
    }
}
