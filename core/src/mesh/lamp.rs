//! Lights, as vertices take them. `backends/src/gpu/shaders/mesh.wgsl` has the same formulas.

use super::{Vec3, Vec3A, check_numbers, checked_vector};
use crate::abi::{Color, Light};
use crate::{Result, require};
use bytemuck::{Pod, Zeroable};

/// Within this distance a spot light is a round glow.
const GLOW: f32 = 384.0;
/// The `cosine` of a point light.
const POINT: f32 = -2.0;

/// A checked light, laid out for a uniform block.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Lamp {
    position: Vec3,
    radius: f32,
    /// Of length 1.
    direction: Vec3,
    /// Of half the cone; below 1.
    cosine: f32,
    /// From 0 to 255.
    color: Vec3,
    padding: f32,
}

impl Lamp {
    /// Ends a shader's list, by its negative radius.
    pub const END: Self = Self {
        position: Vec3::ZERO,
        radius: -1.0,
        direction: Vec3::ZERO,
        cosine: POINT,
        color: Vec3::ZERO,
        padding: 0.0,
    };

    pub(crate) fn new(light: &Light) -> Result<Self> {
        let Light { radius, cone, color: Color { r, g, b, .. }, .. } = *light;
        let position = checked_vector("position", light.position)?.into();
        check_numbers("radius", &[radius])?;
        require!(radius >= 0.0, "radius is {radius}, and cannot be negative");
        require!((0.0..=360.0).contains(&cone), "cone is {cone}, must be from 0 to 360");
        let color = Vec3::from([r, g, b].map(f32::from));
        let mut lamp = Self { position, radius, cosine: POINT, color, ..Self::zeroed() };
        if cone > 0.0 {
            lamp.direction =
                checked_vector("direction", light.direction)?.normalize_or_zero().into();
            require!(lamp.direction != Vec3::ZERO, "direction is zero, and a spot light needs one");
            lamp.cosine = libm::cosf(cone.to_radians() / 2.0).min(1.0 - 1e-6);
        }
        Ok(lamp)
    }

    /// The same light, shining every way.
    pub(crate) fn as_point(self) -> Self {
        Self { cosine: POINT, ..self }
    }

    /// What it adds to each channel at a place in the world: whole numbers.
    #[inline]
    pub fn at(&self, place: Vec3A) -> Vec3A {
        let (offset, radius) = (place - Vec3A::from(self.position), self.radius);
        let squared = offset.length_squared();
        if squared >= radius * radius {
            return Vec3A::ZERO;
        }
        let strength = if self.cosine == POINT {
            1.0 - squared / (radius * radius)
        } else {
            let distance = squared.sqrt();
            let aim = offset.dot(self.direction.into()) / distance.max(1e-20);
            let within = |edge: f32| (aim - edge) / (1.0 - edge);
            if distance > radius / 2.0 {
                (radius - distance) / (0.75 * radius) * within(self.cosine)
            } else if distance > GLOW {
                let edge = self.cosine * (distance - GLOW) / (radius / 2.0 - GLOW);
                (radius - distance) / (radius - GLOW) * within(edge)
            } else {
                1.0 + aim.min(0.0)
            }
        };
        (Vec3A::from(self.color) * strength.max(0.0)).trunc()
    }
}
