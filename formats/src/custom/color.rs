//! Which colour space a file is in, and the way from there to sRGB.

use std::sync::Arc;

use moxcms::{
    Chromaticity, CicpProfile, CmsError, ColorPrimaries, ColorProfile, DataColorSpace, Layout, MatrixCoefficients,
    TransferCharacteristics, TransformExecutor, TransformOptions, curve_from_gamma,
};

use crate::Cause;
use crate::error::ensure;

/// In hundred-thousandths, as PNG stores it.
pub(super) const SRGB_GAMMA: u32 = 45455;
/// The x and y of white, red, green and blue.
pub(super) const SRGB_CHROMATICITIES: [u32; 8] = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000];
/// The primaries and the curve, as ITU-T H.273 numbers them.
pub(super) const SRGB_CODE_POINTS: [u8; 2] = [1, 13];

const PIXELS_AT_ONCE: usize = 4096;

/// What a file says of its colours, beside any ICC profile.
#[derive(Default)]
pub(super) struct Declared {
    pub code_points: Option<[u8; 2]>,
    pub srgb: bool,
    pub gamma: Option<u32>,
    pub chromaticities: Option<[u32; 8]>,
    pub adobe_rgb: bool,
}

impl Declared {
    /// The file's colour space, by PNG's order of precedence, or `None` when it is sRGB or unknown.
    pub fn profile(&self, icc: Option<&[u8]>) -> Result<Option<ColorProfile>, Cause> {
        Ok(match (self.code_points, icc) {
            (Some(SRGB_CODE_POINTS), _) => None,
            (Some([primaries, curve]), _) => Some(ColorProfile::new_from_cicp(CicpProfile {
                color_primaries: primaries.try_into().map_err(unusable)?,
                transfer_characteristics: curve.try_into().map_err(unusable)?,
                matrix_coefficients: MatrixCoefficients::Identity,
                full_range: true,
            })),
            (None, Some(icc)) => Some(ColorProfile::new_from_slice(icc).map_err(unusable)?),
            _ if self.srgb => None,
            _ if self.gamma.is_some() || self.chromaticities.is_some() => Some(self.calibrated()?),
            _ => self.adobe_rgb.then(ColorProfile::new_adobe_rgb),
        })
    }

    fn calibrated(&self) -> Result<ColorProfile, Cause> {
        let mut profile = ColorProfile::new_srgb();
        // The code points would take precedence over the curves and primaries.
        profile.cicp = None;
        if let Some(gamma) = self.gamma {
            ensure!((1_000..=1_000_000).contains(&gamma), "the PNG's gamma is impossible");
            let curve = Some(curve_from_gamma(1e5 / gamma as f32));
            (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
        }
        if let Some(points) = self.chromaticities {
            ensure!(points.iter().all(|part| *part <= 100_000) && points[1] > 0, "the PNG's primaries are impossible");
            let [white, red, green, blue] =
                [0, 2, 4, 6].map(|x| Chromaticity::new(points[x] as f32 / 1e5, points[x + 1] as f32 / 1e5));
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
        Ok(profile)
    }
}

/// `ColorProfile::create_transform_8bit`, or its like for other samples.
type CreateTransform<T> = fn(
    &ColorProfile,
    Layout,
    &ColorProfile,
    Layout,
    TransformOptions,
) -> Result<Arc<dyn TransformExecutor<T> + Send + Sync>, CmsError>;

/// Converts pixels of four samples, which are RGBA or CMYK as the profile says, to sRGB with alpha.
pub(super) fn to_srgb<T: Copy + Default>(
    samples: &mut [T],
    profile: &ColorProfile,
    create: CreateTransform<T>,
) -> Result<(), Cause> {
    let is_gray = profile.color_space == DataColorSpace::Gray;
    let layout = if is_gray { Layout::GrayAlpha } else { Layout::Rgba };
    let transform = create(profile, layout, &ColorProfile::new_srgb(), Layout::Rgba, TransformOptions::default());
    let transform = transform.map_err(unusable)?;
    for batch in samples.chunks_mut(4 * PIXELS_AT_ONCE) {
        let gray_and_alpha = || batch.as_chunks().0.iter().flat_map(|&[gray, _, _, alpha]| [gray, alpha]).collect();
        let source: Vec<_> = if is_gray { gray_and_alpha() } else { batch.to_vec() };
        transform.transform(&source, batch).map_err(unusable)?;
    }
    Ok(())
}

/// Converts CMYK, and takes the darkest that the inks can print to black, or shadows would look washed out.
pub(super) fn inks_to_srgb(samples: &mut [u8], profile: &ColorProfile) -> Result<(), Cause> {
    let mut darkest = [u8::MAX; 4];
    to_srgb(&mut darkest, profile, ColorProfile::create_transform_8bit)?;
    to_srgb(samples, profile, ColorProfile::create_transform_8bit)?;
    let curve = TransferCharacteristics::Srgb;
    let light = |level: u8| curve.linearize(f64::from(level) / 255.0);
    let black = light(darkest[1].min(u8::MAX / 4));
    let stretch = |level| (curve.gamma((light(level) - black).max(0.0) / (1.0 - black)) * 255.0).round() as u8;
    let stretched: Vec<_> = (0..=u8::MAX).map(stretch).collect();
    samples.iter_mut().for_each(|sample| *sample = stretched[usize::from(*sample)]);
    Ok(())
}

fn unusable(error: CmsError) -> Cause {
    Cause::Invalid(format!("the image's colour profile cannot be used: {error}"))
}
