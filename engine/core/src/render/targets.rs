//! A plan's targets on the device.

use crate::Cause;
use crate::gpu::{Gpu, Owned};
use emberglass_device::{Command, Extent, TextureDesc, TextureId};
use emberglass_graph::{Lifetime, Plan, Target};
use std::rc::Rc;

/// A finished picture on the device.
#[derive(Clone)]
pub(crate) struct Output {
    pub texture: Rc<Owned<TextureId>>,
    pub size: Extent,
}

/// Indexed as in the plan.
pub(super) struct Targets {
    gpu: Gpu,
    planned: Vec<Target>,
    made: Vec<Option<Rc<Owned<TextureId>>>>,
    output: usize,
    /// A second picture, once a frame has been drawn while somebody held the first.
    spare: Option<Rc<Owned<TextureId>>>,
    /// The frame in hand draws on the spare.
    is_diverted: bool,
}

impl Targets {
    pub fn new(gpu: &Gpu, plan: &Plan) -> Self {
        let (planned, made) = (plan.targets.clone(), vec![None; plan.targets.len()]);
        Self { gpu: gpu.clone(), planned, made, output: plan.output, spare: None, is_diverted: false }
    }

    fn make(&self, index: usize) -> Result<Rc<Owned<TextureId>>, Cause> {
        let Target { label, size, format, .. } = &self.planned[index];
        self.gpu.texture(&TextureDesc { label, size: *size, format: *format, levels: 1, target: true }).map(Rc::new)
    }

    /// Makes those of these targets that do not exist.
    pub fn create(&mut self, indices: impl Iterator<Item = usize>) -> Result<(), Cause> {
        for index in indices {
            if self.made[index].is_none() {
                self.made[index] = Some(self.make(index)?);
            }
        }
        Ok(())
    }

    /// Makes every target that a frame needs.
    pub fn create_all(&mut self) -> Result<(), Cause> {
        let needed: Vec<_> = (0..self.made.len()).filter(|&it| self.planned[it].lifetime != Lifetime::Setup).collect();
        self.create(needed.into_iter())
    }

    pub fn release(&mut self, goes: impl Fn(usize, &Target) -> bool) {
        let targets = self.made.iter_mut().zip(&self.planned).enumerate();
        targets.filter(|&(index, (_, planned))| goes(index, planned)).for_each(|(_, (made, _))| *made = None);
        (self.spare, self.is_diverted) = (None, false);
    }

    /// The texture that the frame in hand means by a target.
    pub fn id(&self, index: usize) -> TextureId {
        let made = if self.is_diverted && index == self.output { &self.spare } else { &self.made[index] };
        made.as_ref().expect("a target is made before it is used").id
    }

    pub fn output(&self) -> Output {
        let texture = self.made[self.output].clone().expect("the picture's target is never released");
        Output { texture, size: self.planned[self.output].size }
    }

    /// Sends the frame in hand to the spare if the picture is held. A new spare needs the copy that this returns,
    /// because a frame may leave the still parts of the picture alone.
    pub fn protect_output(&mut self) -> Result<Option<Command>, Cause> {
        let Some(held) = self.made[self.output].as_ref().filter(|it| Rc::strong_count(it) > 1) else { return Ok(None) };
        let (source, is_new) = (held.id, self.spare.is_none());
        if is_new {
            self.spare = Some(self.make(self.output)?);
        }
        self.is_diverted = true;
        let region = self.planned[self.output].size.into();
        Ok(is_new.then(|| Command::Copy { source, target: self.id(self.output), region }))
    }

    pub fn finish_frame(&mut self, swaps: &[[usize; 2]]) {
        swaps.iter().for_each(|&[a, b]| self.made.swap(a, b));
        if std::mem::take(&mut self.is_diverted) {
            std::mem::swap(&mut self.made[self.output], &mut self.spare);
        }
    }
}
