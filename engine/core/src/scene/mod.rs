//! Wallpaper Engine scenes: their state over time, and their lowering to a render graph.

mod assets;
mod emitter;
mod lower;
mod quantity;
mod shaders;
mod sprites;
mod stage;
mod supply;
mod texture;
mod view;

pub(crate) use supply::Supply;

use crate::render::{Feed, TexelSource};
use crate::{Accountant, Cause, Content, Options, Report, Step};
use assets::Assets;
use emberglass_device::{Extent, Limits};
use emberglass_formats::files::Files;
use emberglass_graph::Graph;
use emitter::Emitters;
use shaders::Shaders;
use stage::Stage;
use std::sync::Arc;

/// A scene in play: everything about it that outlasts a plan.
pub(crate) struct Show {
    stage: Stage,
    emitters: Emitters,
    shaders: Shaders,
    stock: Option<Arc<dyn Files>>,
    limits: Limits,
}

/// A scene as a graph, with what that graph reads.
pub(crate) struct Lowered {
    pub graph: Graph,
    /// Indexed by [`Upload::source`](emberglass_graph::Upload::source).
    pub textures: Vec<Arc<dyn TexelSource>>,
    pub supply: Supply,
    pub report: Report,
}

impl Show {
    pub fn new(content: &Content, options: &Options, limits: Limits, accountant: &Accountant) -> Result<Self, Cause> {
        let mut values = content.project.default_values();
        for choice in &options.choices {
            let (name, value) = content.project.parse_choice(choice)?;
            values.set(name, value);
        }
        Ok(Self {
            stage: Stage::new(content, values, options),
            emitters: Emitters::new(accountant, options.seed),
            shaders: Shaders::default(),
            stock: options.assets.clone(),
            limits,
        })
    }

    pub fn lower(&mut self) -> Result<Lowered, Cause> {
        Cause::check_size("the picture", self.stage.view.output, self.limits.max_texture_side)?;
        let assets = Assets::new(&self.stage, self.stock.as_ref(), self.limits);
        lower::lower(&self.stage, assets, &mut self.shaders, &mut self.emitters)
    }

    pub fn resize(&mut self, size: Extent) {
        self.stage.view.output = size;
    }

    pub fn advance(&mut self, step: &Step) {
        self.stage.advance(step);
        self.emitters.advance(&self.stage);
    }

    /// This moment, as a plan reads it.
    pub fn feed<'a>(&'a self, supply: &'a mut Supply) -> impl Feed + 'a {
        supply.feed(&self.stage, &self.emitters)
    }
}
