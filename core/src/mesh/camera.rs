//! From a camera to one matrix that gives target pixels.

use super::{check_numbers, checked_vector};
use crate::abi::*;
use crate::area::Area;
use crate::{Result, known_flags, limit, require, unused};
use glam::{DMat4, DVec3, DVec4};

/// A checked camera.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    /// From the world to (x, y, depth, 1) times w, in target pixels.
    pub to_pixels: DMat4,
    /// May reach outside the target.
    pub viewport: Area,
    pub right_handed: bool,
    pub on_screen: bool,
    /// The world's directions that run to the right and upward on the screen, of length 1.
    pub axes: [DVec3; 2],
}

impl Lens {
    /// `view` is the canvas's, with its viewport and zoom spelled out.
    pub fn new(camera: &Camera, view: &View) -> Result<Self> {
        Self::checked(camera, view).map_err(|error| error.within("camera"))
    }

    /// For a scene, which has no canvas.
    pub fn of_scene(camera: &Camera) -> Result<Self> {
        require!(camera.flags & CAMERA_SCREEN == 0, "a scene cannot use RST_CAMERA_SCREEN");
        require!(
            camera.viewport != Rect::default(),
            "camera.viewport is all zero: a scene needs its size"
        );
        Self::new(camera, &View::default())
    }

    fn checked(camera: &Camera, view: &View) -> Result<Self> {
        known_flags(camera.flags, CAMERA_RIGHT_HANDED | CAMERA_SIGNED_DEPTH | CAMERA_SCREEN)?;
        unused(camera.reserved)?;
        let rect = if camera.viewport == Rect::default() { view.viewport } else { camera.viewport };
        let viewport = rect.checked("viewport")?;
        limit!(
            "the viewport's position",
            rect.x.unsigned_abs().max(rect.y.unsigned_abs()),
            MAX_IMAGE_SIDE
        );
        limit!("the viewport's size", rect.width.max(rect.height), MAX_IMAGE_SIDE);
        let right_handed = camera.flags & CAMERA_RIGHT_HANDED != 0;
        let on_screen = camera.flags & CAMERA_SCREEN != 0;
        let (to_pixels, axes) = if on_screen {
            let corner = DVec3::new(view.viewport.x.into(), view.viewport.y.into(), 0.0);
            let zoom = DVec3::new(view.zoom, view.zoom, 1.0);
            let shift = corner - DVec3::new(view.x, view.y, 0.0) * zoom;
            (DMat4::from_translation(shift) * DMat4::from_scale(zoom), [DVec3::X, DVec3::NEG_Y])
        } else {
            let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(f64::from);
            let to_viewport =
                DMat4::from_translation(DVec3::new(x + width / 2.0, y + height / 2.0, 0.0))
                    * DMat4::from_scale(DVec3::new(width / 2.0, -height / 2.0, 1.0));
            let to_camera = to_camera(camera, right_handed)?;
            let projection = projection(camera, right_handed, width / height.max(1.0))?;
            let axes = [0, 1].map(|row| to_camera.row(row).truncate().normalize_or_zero());
            (to_viewport * projection * to_camera, axes)
        };
        Ok(Self { to_pixels, viewport, right_handed, on_screen, axes })
    }
}

/// The right, up and forward of something that looks along `forward`, each of length 1.
pub(crate) fn basis(forward: Vector, up: Vector, right_handed: bool) -> Result<[DVec3; 3]> {
    let side = if right_handed { -1.0 } else { 1.0 };
    let forward = checked_vector("forward", forward)?.as_dvec3().normalize_or(DVec3::Z * side);
    let up = checked_vector("up", up)?.as_dvec3().normalize_or(DVec3::Y);
    // Along the hint itself, any roll will do.
    let right = up.cross(forward).normalize_or(forward.any_orthonormal_vector());
    Ok([right * side, forward.cross(right), forward])
}

fn given(name: &str, matrix: &[f32; 16]) -> Result<Option<DMat4>> {
    check_numbers(name, matrix)?;
    Ok((*matrix != [0.0; 16]).then(|| DMat4::from_cols_array(&matrix.map(f64::from))))
}

fn to_camera(camera: &Camera, right_handed: bool) -> Result<DMat4> {
    if let Some(view) = given("view", &camera.view)? {
        return Ok(view);
    }
    let eye = checked_vector("position", camera.position)?.as_dvec3();
    let [right, up, forward] = basis(camera.forward, camera.up, right_handed)?;
    let z = if right_handed { -forward } else { forward };
    let row = |axis: DVec3| axis.extend(-axis.dot(eye));
    Ok(DMat4::from_cols(row(right), row(up), row(z), DVec4::W).transpose())
}

/// To clip space, with depths from 0 to 1.
fn projection(camera: &Camera, right_handed: bool, aspect: f64) -> Result<DMat4> {
    if let Some(projection) = given("projection", &camera.projection)? {
        let halved =
            DMat4::from_translation(DVec3::Z / 2.0) * DMat4::from_scale(DVec3::new(1.0, 1.0, 0.5));
        return Ok(if camera.flags & CAMERA_SIGNED_DEPTH == 0 {
            projection
        } else {
            halved * projection
        });
    }
    let or = |value: f32, default: f64| if value == 0.0 { default } else { value.into() };
    let (angle, near) = (or(camera.field_of_view, 90.0), or(camera.near_plane, 1.0));
    let far = or(camera.far_plane, f64::INFINITY);
    require!(
        (0.001..180.0).contains(&angle),
        "field_of_view is {angle}, must be from 0.001 to below 180"
    );
    check_numbers("near_plane", &[camera.near_plane])?;
    require!(near > 0.0, "near_plane is {near}, must be positive");
    require!(far > near, "far_plane is {far}, must be past near_plane ({near})");
    let (scale, stretch) =
        (libm::tan(angle.to_radians() / 2.0).recip(), (1.0 - near / far).recip());
    let ahead = if right_handed { -1.0 } else { 1.0 };
    Ok(DMat4::from_cols(
        DVec4::X * scale,
        DVec4::Y * scale * aspect,
        DVec4::new(0.0, 0.0, stretch, 1.0) * ahead,
        DVec4::Z * -near * stretch,
    ))
}
