//! One object's state: what its file and the user say, with what scripts have set on top.

use crate::Charge;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::{Alignment, Object, ObjectKind};
use emberglass_script::Control;
use emberglass_text::TextImage;
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec4};
use std::sync::Arc;

/// An effect and one of its drawing passes, or `None` for an object's own material.
pub(in crate::scene) type ConstantPlace = Option<(usize, usize)>;

/// The way from a quad's centre to one of its points: -1, 0 or 1 along each axis.
fn toward(Alignment { x, y }: Alignment) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

/// Where the centre of a quad of `size` lies, when its aligned point is on the origin.
pub(in crate::scene) fn aligned_center(alignment: Alignment, size: Vec2) -> Vec2 {
    -0.5 * size * toward(alignment)
}

/// A text as it is drawn.
pub(in crate::scene) struct Lettering {
    pub image: TextImage,
    /// Counts the object's letterings.
    pub revision: u32,
    /// The font that a look-alike stands in for.
    pub substituted: Option<String>,
    pub _charge: Charge,
}

/// What scripts have set.
#[derive(Clone, Default)]
pub(in crate::scene) struct Edits {
    pub origin: Option<Vec3>,
    pub angles: Option<Vec3>,
    pub scale: Option<Vec3>,
    pub size: Option<Vec2>,
    pub color: Option<Vec3>,
    pub alpha: Option<f32>,
    pub visible: Option<bool>,
    pub parallax_depth: Option<Vec2>,
    pub text: Option<String>,
    pub effects_visible: Vec<(usize, bool)>,
    pub constants: Vec<((ConstantPlace, String), Vec4)>,
}

/// A layer's own place in its sprite sheet, once a script has taken it off the shared clock.
#[derive(Clone, Copy)]
pub(in crate::scene) struct Playhead {
    pub from_frame: usize,
    /// The time since the start of that frame.
    pub seconds: f64,
    rate: f64,
    is_playing: bool,
}

impl Playhead {
    pub fn advance(&mut self, seconds: f64) {
        self.seconds += if self.is_playing { seconds * self.rate } else { 0.0 };
    }

    /// A layer's playhead after a command, at `time` on the shared clock.
    pub fn after(playhead: Option<Self>, control: Control, time: f64) -> Option<Self> {
        let playhead = playhead.unwrap_or(Self { from_frame: 0, seconds: time, rate: 1.0, is_playing: true });
        Some(match control {
            Control::Play => Self { is_playing: true, ..playhead },
            Control::Pause => Self { is_playing: false, ..playhead },
            Control::Stop => Self { from_frame: 0, seconds: 0.0, is_playing: false, ..playhead },
            Control::Frame(frame) => Self { from_frame: frame as usize, seconds: 0.0, ..playhead },
            Control::Rate(rate) => Self { rate: rate.into(), ..playhead },
            Control::Emit(_) => playhead,
            Control::Join => return None,
        })
    }
}

#[derive(Clone, Default)]
pub(in crate::scene) struct Actor {
    pub edits: Edits,
    pub origin: Vec3,
    pub angles: Vec3,
    pub scale: Vec3,
    pub size: Option<Vec2>,
    /// The size that a script has set, as a multiple of `size`. It is drawn like a scale, so that it needs no new plan.
    stretch: Option<Vec2>,
    pub color: Vec3,
    pub alpha: f32,
    pub visible: bool,
    pub parallax_depth: Vec2,
    /// The edge of the screen that a text keeps its distance from: -1, 0 or 1 along each axis.
    pub anchor: Vec2,
    /// From its own space to the scene's, parallax included.
    pub world: Mat4,
    /// It and all its ancestors are visible.
    pub is_shown: bool,
    pub playhead: Option<Playhead>,
    /// For a text that has been laid out, the result or why there is none.
    pub lettering: Option<Result<Arc<Lettering>, String>>,
    /// Counts the changes to its fields.
    pub edition: u64,
}

impl Actor {
    pub fn new(object: &Object, values: &PropertyValues) -> Self {
        let mut actor = Self::default();
        actor.resolve(object, values);
        actor
    }

    /// Works its fields out again.
    pub fn resolve(&mut self, object: &Object, values: &PropertyValues) {
        let edits = &self.edits;
        self.origin = edits.origin.unwrap_or_else(|| object.origin.resolve(values));
        self.angles = edits.angles.unwrap_or_else(|| object.angles.resolve(values));
        self.scale = edits.scale.unwrap_or_else(|| object.scale.resolve(values));
        let stated = object.size.as_ref().map(|size| size.resolve(values));
        self.stretch = edits.size.zip(stated).map(|(set, stated)| set / stated).filter(|stretch| stretch.is_finite());
        self.size = edits.size.filter(|_| self.stretch.is_none()).or(stated);
        self.color = edits.color.unwrap_or_else(|| object.color.resolve(values));
        self.alpha = edits.alpha.unwrap_or_else(|| object.alpha.resolve(values));
        self.visible = edits.visible.unwrap_or_else(|| object.visible.resolve(values));
        self.parallax_depth = edits.parallax_depth.unwrap_or_else(|| object.parallax_depth.resolve(values));
        if let ObjectKind::Text(text) = &object.kind {
            self.anchor = toward(Alignment::from_words(&text.anchor.resolve(values)));
        }
        self.edition += 1;
    }

    pub fn local(&self) -> Mat4 {
        let rotation = Quat::from_euler(EulerRot::ZYX, self.angles.z, self.angles.y, self.angles.x);
        Mat4::from_scale_rotation_translation(self.scale, rotation, self.origin)
    }

    pub fn text(&self) -> Option<&Arc<Lettering>> {
        self.lettering.as_ref()?.as_ref().ok()
    }

    /// Its world matrix, with the size that a script has set.
    pub fn stretched(&self) -> Mat4 {
        self.stretch.map_or(self.world, |stretch| self.world * Mat4::from_scale(stretch.extend(1.0)))
    }

    /// The same, but for a text it starts from a unit square about the centre of its padded box.
    pub fn placing(&self) -> Mat4 {
        self.text().map_or(self.stretched(), |text| {
            let (size, center) = (text.image.padded_size.extend(1.0), text.image.offset.extend(0.0));
            self.world * Mat4::from_scale_rotation_translation(size, Quat::IDENTITY, center)
        })
    }

    /// The colour and alpha that multiply its texture.
    pub fn tint(&self) -> Vec4 {
        if self.text().is_some_and(|text| text.image.baked) { Vec3::ONE } else { self.color }.extend(self.alpha)
    }
}
