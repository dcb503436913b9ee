//! Bounds that are cheap to test against a plane.

use crate::mesh::{Mat4, Vec3A, Vec4};

/// A box that may be slanted or flat, grown all round by a radius.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Zone {
    pub center: Vec3A,
    /// From the centre to the middles of three faces.
    pub halves: [Vec3A; 3],
    pub radius: f32,
}

impl Zone {
    /// The upright box between two corners.
    pub fn between([least, most]: [Vec3A; 2]) -> Self {
        let half = (most - least) / 2.0;
        Self { center: least + half, halves: Vec3A::AXES.map(|axis| axis * half), radius: 0.0 }
    }

    /// The upright box around at least one point.
    pub fn around(points: impl Iterator<Item = Vec3A>) -> Self {
        let grow = |[least, most]: [Vec3A; 2], point| [least.min(point), most.max(point)];
        Self::between(points.fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], grow))
    }

    /// Around a quad; exactly so if it is a parallelogram or a line.
    #[inline]
    pub fn of_quad([a, b, c, d]: [Vec3A; 4]) -> Self {
        let halves = [b - a + c - d, d - a + c - b, a - b + c - d].map(|sum| sum / 4.0);
        Self { center: (a + b + c + d) / 4.0, halves, radius: 0.0 }
    }

    pub fn transformed(self, matrix: Option<Mat4>) -> Self {
        matrix.map_or(self, |matrix| Self {
            center: matrix.transform_point3a(self.center),
            halves: self.halves.map(|half| matrix.transform_vector3a(half)),
            ..self
        })
    }

    /// Its least and greatest distance from a plane, whose normal must have length 1 if it has a radius.
    #[inline]
    pub fn extent(&self, plane: Vec4) -> [f32; 2] {
        let normal = Vec3A::from_vec4(plane);
        let [a, b, c] = self.halves.map(|half| normal.dot(half).abs());
        let (middle, spread) = (normal.dot(self.center) + plane.w, a + b + c + self.radius);
        [middle - spread, middle + spread]
    }

    /// False only if it is wholly behind one of the planes.
    #[inline]
    pub fn reaches(&self, planes: &[Vec4]) -> bool {
        planes.iter().all(|&plane| self.extent(plane)[1] >= 0.0)
    }

    /// False only if the two are more than `gap` apart.
    #[inline]
    pub fn is_near(&self, other: &Self, gap: f32) -> bool {
        let upright =
            |zone: &Self| zone.halves[0].abs() + zone.halves[1].abs() + zone.halves[2].abs();
        let apart =
            ((self.center - other.center).abs() - upright(self) - upright(other)).max(Vec3A::ZERO);
        apart.length_squared() <= (self.radius + other.radius + gap).powi(2)
    }
}
