//! Going back and forth along a line, as a function of the tick.

use super::Rules;
use crate::geom::Axis;
use crate::model::Profile;
use crate::physics::{Bounds, Surroundings, Unit, Vector, sweep, walk};

/// In cells each way: how far something with no route of its own goes along a floor, and through open space.
const PATROL_REACH: Unit = 12;
const DRIFT_REACH: Unit = 4;
/// In cells: how far down a walker looks for its floor.
const DROP_REACH: Unit = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Each corner, from where the thing was placed, after the distance along the route at which it is reached.
    corners: Box<[(Unit, Vector)]>,
    /// Ticks from one end to the other.
    leg: Unit,
    /// Ticks that it is into its round at tick 0.
    head_start: Unit,
}

impl Route {
    /// Starts at `corners[first]` and heads for the last.
    pub(super) fn new(corners: &[Vector], first: usize, speed: Unit) -> Self {
        let (mut covered, mut last) = (0 as Unit, corners.first().copied().unwrap_or_default());
        let measure = |&corner: &Vector| {
            (covered, last) = (covered.saturating_add((corner - last).length()), corner);
            (covered, corner)
        };
        let corners: Box<[_]> = corners.iter().map(measure).collect();
        let (behind, start) = corners.get(first).copied().unwrap_or_default();
        if speed <= 0 || covered == 0 {
            return Self { corners: [(0, start)].into(), leg: 0, head_start: 0 };
        }
        Self { corners, leg: (covered / speed).clamp(1, u32::MAX.into()), head_start: behind / speed }
    }

    /// To the walls on either side, through the air or, seen from above, along whichever way has more room.
    pub(super) fn drifting(around: &impl Surroundings, body: Bounds, rules: &Rules, speed: Unit) -> Self {
        let ends = |axis| {
            let reach = DRIFT_REACH * rules.cell.on(axis);
            [-reach, 0, reach].map(|distance| Vector::along(axis, sweep(around, body, axis, distance)))
        };
        let (across, down) = (ends(Axis::X), ends(Axis::Y));
        let has_more_room_down = (down[2] - down[0]).length() > (across[2] - across[0]).length();
        Self::new(if rules.profile == Profile::TopDown && has_more_room_down { &down } else { &across }, 1, speed)
    }

    /// Along the floor beneath, turning at walls and ledges. With no floor, it flies.
    pub(super) fn patrolling(around: &impl Surroundings, body: Bounds, rules: &Rules, speed: Unit) -> Self {
        let reach = DROP_REACH * rules.cell.y;
        let drop = if rules.profile == Profile::TopDown { reach } else { sweep(around, body, Axis::Y, reach) };
        if drop == reach {
            return Self::drifting(around, body, rules, speed);
        }
        let floor = Vector::new(0, drop);
        let mut corners = follow_floor(around, body, floor, -rules.cell.x / 2, rules.cell.y / 2);
        corners.reverse();
        let first = corners.len();
        corners.push(floor);
        corners.extend(follow_floor(around, body, floor, rules.cell.x / 2, rules.cell.y / 2));
        Self::new(&corners, first, speed)
    }

    /// Ticks after which it is back where it was; 1 if it stands still.
    pub fn period(&self) -> u64 {
        (2 * self.leg).max(1) as u64
    }

    /// From where it was placed.
    pub fn offset(&self, tick: u32) -> Vector {
        let Some(&(length, end)) = self.corners.last() else { return Vector::ZERO };
        let phase = (Unit::from(tick) + self.head_start) % self.period() as Unit;
        let covered = Vector::new(length, 0).share(self.leg - (self.leg - phase).abs(), self.leg).x;
        let next = self.corners.partition_point(|&(distance, _)| distance <= covered);
        match (self.corners.get(next.wrapping_sub(1)), self.corners.get(next)) {
            (Some(&(before, from)), Some(&(after, to))) => from + (to - from).share(covered - before, after - before),
            _ => end,
        }
    }

    /// From where it was placed.
    pub fn corners(&self) -> impl Iterator<Item = Vector> {
        self.corners.iter().map(|&(_, corner)| corner)
    }
}

/// The corners of the way that a walker takes in one direction, as displacements of `body`.
fn follow_floor(around: &impl Surroundings, body: Bounds, mut at: Vector, stride: Unit, step: Unit) -> Vec<Vector> {
    let mut corners: Vec<Vector> = Vec::new();
    let mut was_level = false;
    for _ in 0..2 * PATROL_REACH {
        let walked = at + walk(around, body.moved(at), stride, step);
        let next = walked + Vector::new(0, sweep(around, body.moved(walked), Axis::Y, step + 1));
        let Bounds { min, max } = body.moved(next);
        let toe = Bounds::dot(Vector::new(if stride > 0 { max.x - 1 } else { min.x }, max.y - 1));
        // Going down a slope, the toe is as far above it as the body is wide.
        let allowed = if next.y > at.y { step + body.size().x } else { step };
        if next.x == at.x || next.y - walked.y > step || sweep(around, toe, Axis::Y, allowed + 1) > allowed {
            break;
        }
        if was_level && next.y == at.y {
            corners.pop();
        }
        (was_level, at) = (next.y == at.y, next);
        corners.push(next);
    }
    corners
}
