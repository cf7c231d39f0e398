//! The surfaces that a rule can run on.

use super::Torus;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Without end in every direction.
    Plane,
    Torus(Torus),
}
