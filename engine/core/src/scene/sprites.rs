//! A sprite sheet's frames, as shaders see them.

use super::stage::Playhead;
use emberglass_formats::texture::{SpriteFrame, Texture};
use glam::{UVec2, Vec2};
use std::ops::Range;

/// `g_Texture0Translation`, `g_Texture0Rotation` and the page.
pub(super) type Pose = [f32; 7];

pub(super) const TRANSLATION: Range<usize> = 0..2;
pub(super) const ROTATION: Range<usize> = 2..6;
pub(super) const PAGE: usize = 6;

/// The pose that shows a whole texture.
pub(super) const WHOLE: Pose = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0];

/// At least one frame.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sheet {
    /// The size of a frame in texels.
    pub cell: Vec2,
    pub poses: Vec<Pose>,
    /// The second at which each frame ends.
    ends: Vec<f64>,
}

impl Sheet {
    pub fn of(texture: &Texture) -> Option<Self> {
        let table = texture.sprites.as_ref()?;
        let frames =
            table.frames.iter().map(|it| (Self::pose(it, texture.images[it.image].mips[0].size()), it.seconds));
        Some(Self::new(table.cell_size.as_vec2(), frames))
    }

    pub fn pose(frame: &SpriteFrame, page_size: UVec2) -> Pose {
        let [origin, u, v] = [frame.origin, frame.u_axis, frame.v_axis].map(|texels| texels / page_size.as_vec2());
        [origin.x, origin.y, u.x, u.y, v.x, v.y, frame.image as f32]
    }

    /// Every cell of a grid over a texture of `size`, played once a second.
    pub fn grid(size: Vec2, columns: u32, rows: u32) -> Self {
        let cell = Vec2::new(columns as f32, rows as f32).recip();
        let frames = (0..columns * rows).map(|frame| {
            let origin = Vec2::new((frame % columns) as f32, (frame / columns) as f32) * cell;
            ([origin.x, origin.y, cell.x, 0.0, 0.0, cell.y, 0.0], cell.element_product())
        });
        Self::new(size * cell, frames)
    }

    fn new(cell: Vec2, frames: impl Iterator<Item = (Pose, f32)>) -> Self {
        let mut end = 0.0;
        let (poses, ends) = frames
            .map(|(pose, seconds)| {
                end += f64::from(seconds.max(0.0));
                (pose, end)
            })
            .unzip();
        Self { cell, poses, ends }
    }

    pub fn duration(&self) -> f64 {
        self.ends[self.ends.len() - 1]
    }

    /// The frame at a playhead, or else at `time` on the shared clock. Frames that all take no time do not advance.
    pub fn frame_at(&self, playhead: Option<Playhead>, time: f64) -> usize {
        let (first, seconds) = playhead.map_or((0, time), |it| (it.from_frame % self.poses.len(), it.seconds));
        if seconds == 0.0 || self.duration() == 0.0 {
            return first;
        }
        let time = (first.checked_sub(1).map_or(0.0, |before| self.ends[before]) + seconds).rem_euclid(self.duration());
        self.ends.partition_point(|&end| end <= time).min(self.poses.len() - 1)
    }

    /// `g_SpriteSheet`: a cell's size in uv, the number of frames, and the frames in a row.
    pub fn layout(&self) -> [f32; 4] {
        let [_, top, width, _, _, height, _] = self.poses[0];
        let in_a_row = self.poses.iter().take_while(|pose| pose[1] == top).count().max(1);
        [width, height, self.poses.len() as f32, in_a_row as f32]
    }
}
