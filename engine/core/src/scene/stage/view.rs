//! How the scene is framed in the picture.

use crate::Scaling;
use emberglass_device::Extent;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::{Projection, Scene};
use emberglass_graph::sides;
use glam::{Mat4, Vec2, Vec3, Vec4};

/// A flat scene shows what lies this far before or behind it.
const DEPTH: f32 = 2000.0;

/// The distance to a perspective layer's near plane, as a share of the distance to the scene.
const NEAR_SHARE: f32 = 0.001;

/// The projection that fills clip space with a rectangle of `size` about the origin.
pub(in crate::scene) fn orthographic(size: Vec2) -> Mat4 {
    Mat4::from_translation(Vec3::Z * 0.5) * Mat4::from_scale((2.0 / size).extend(-0.5 / DEPTH))
}

/// A scene's camera and the picture that it draws to.
#[derive(Clone)]
pub(in crate::scene) struct View {
    pub output: Extent,
    pub scaling: Scaling,
    /// The size of a flat scene, if it has one.
    authored: Option<Vec2>,
    zoom: f32,
    /// For layers in perspective in a flat scene, in radians.
    layer_fov: f32,
    spatial: Option<SpatialCamera>,
}

#[derive(Clone)]
struct SpatialCamera {
    eye: Vec3,
    view: Mat4,
    fov: f32,
    near: f32,
    far: f32,
}

impl View {
    pub fn new(scene: &Scene, values: &PropertyValues, output: Extent, scaling: Scaling) -> Self {
        let (general, camera) = (&scene.general, &scene.camera);
        let radians = |degrees: f32| degrees.clamp(1.0, 179.0).to_radians();
        let sizes = scene.objects.iter().filter_map(|object| Some(object.size.as_ref()?.resolve(values)));
        let authored = match general.projection {
            Projection::Orthographic(size) => Some(size),
            Projection::Auto => sizes.reduce(Vec2::max).filter(|size| size.min_element() > 0.0),
            Projection::Perspective => None,
        };
        let spatial = (general.projection == Projection::Perspective).then(|| {
            let back = (camera.eye - camera.center).normalize_or(Vec3::Z);
            let right = camera.up.cross(back).normalize_or(back.any_orthonormal_vector());
            let [x, y, z] = [right, back.cross(right), back].map(|axis| axis.extend(0.0));
            let near = general.near_z.resolve(values).max(1e-4);
            SpatialCamera {
                eye: camera.eye,
                view: Mat4::from_cols(x, y, z, camera.eye.extend(1.0)).inverse(),
                fov: radians(general.fov.resolve(values)),
                near,
                far: general.far_z.resolve(values).max(2.0 * near),
            }
        });
        Self {
            output,
            scaling,
            authored,
            zoom: general.zoom.resolve(values),
            layer_fov: radians(general.perspective_override_fov.resolve(values)),
            spatial,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.spatial.is_none()
    }

    /// The scene's size in its own units.
    pub fn size(&self) -> Vec2 {
        self.authored.unwrap_or(sides(self.output))
    }

    /// The share of the picture that the scene spans. Over 1 it is cropped, and under 1 it lies between bars.
    pub fn span(&self) -> Vec2 {
        let pixels_per_unit = sides(self.output) / self.size();
        match self.scaling {
            Scaling::Fill => pixels_per_unit.max_element() / pixels_per_unit,
            Scaling::Fit => pixels_per_unit.min_element() / pixels_per_unit,
            Scaling::Stretch => Vec2::ONE,
        }
    }

    /// The part of a flat scene that the picture shows.
    fn window(&self) -> Vec2 {
        self.size() / (self.span() * self.zoom.max(1e-3))
    }

    /// How much of a flat scene is cropped from each side.
    pub fn cropped(&self) -> Vec2 {
        0.5 * (self.size() - self.window()).max(Vec2::ZERO)
    }

    pub fn pixels_per_unit(&self) -> f32 {
        (sides(self.output) / self.window()).max_element()
    }

    /// Where the camera is, once `shake` has moved it.
    pub fn eye(&self, perspective: bool, shake: Vec2) -> Vec3 {
        let distance = if perspective { 0.5 * self.size().y / (0.5 * self.layer_fov).tan() } else { DEPTH };
        self.spatial.as_ref().map_or((0.5 * self.size() + shake).extend(distance), |camera| camera.eye)
    }

    /// From the scene to clip space.
    pub fn projection(&self, perspective: bool, shake: Vec2) -> Mat4 {
        if let Some(SpatialCamera { view, fov, near, far, .. }) = self.spatial {
            let (scale, depth) = ((0.5 * fov).tan().recip(), far / (near - far));
            let [x, y] = [Vec4::X * scale * self.size().y / self.size().x, Vec4::Y * scale];
            return Mat4::from_cols(x, y, Vec4::new(0.0, 0.0, depth, -1.0), Vec4::Z * depth * near) * view;
        }
        let eye = self.eye(perspective, shake);
        let mut lens = orthographic(self.window());
        if perspective {
            // The plane z = 0 looks just as it does without perspective.
            lens.z_axis = Vec4::new(0.0, 0.0, -1.0, -1.0) / eye.z;
            lens.w_axis = Vec4::new(0.0, 0.0, 1.0 - NEAR_SHARE, 1.0);
        }
        lens * Mat4::from_translation(-eye.with_z(0.0))
    }

    /// The point of a flat scene under a position in the picture, given from 0 to 1 with y down.
    pub fn point_under(&self, pointer: Vec2) -> Vec2 {
        0.5 * self.size() + (pointer - 0.5) * Vec2::new(1.0, -1.0) * self.window()
    }
}
