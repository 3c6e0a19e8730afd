//! Carries encoded frames through NATS, from an origin's [`Publisher`] to any number of [`Edge`]s.
//!
//! The origin sends each delta once, on the channel's subject. An edge that has nothing to build on
//! asks on a second subject, and the origin puts a keyframe between the deltas. All edges that wait
//! take the same one, so the origin's work does not depend on how many there are.

mod broker;
mod channel;
mod edge;
mod events;
mod publisher;
pub mod wire;

pub use broker::{Broker, BrokerError, Credentials};
pub use channel::{Channel, ChannelError};
pub use edge::Edge;
pub use publisher::Publisher;
