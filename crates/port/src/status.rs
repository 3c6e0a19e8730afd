use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{About, Facts, Fps, Moment, Phase};

/// A screen's status, as `/status.json`, a headless run and an origin give it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    /// See [`About`].
    pub name: String,
    /// The newest frame's tick. Before the first frame, this and the sizes are 0.
    pub tick: u64,
    /// See [`About`].
    pub seed: u64,
    /// See [`About`].
    pub fps: Option<f64>,
    /// The frame's width before zooming.
    pub width: usize,
    /// The frame's height before zooming.
    pub height: usize,
    /// Screen pixels for each frame pixel.
    pub zoom: usize,
    /// The open streams.
    pub viewers: usize,
    /// What the game says about itself.
    pub state: Arc<Facts>,
    /// The page's heading. Only a server knows this and all that follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A line under the heading, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    /// Where the source is in its life.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    /// What viewers are told about that, or nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The seconds since the last frame, once there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_age: Option<f64>,
    /// Changes with every start of the source, so that a page notices a restart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    /// The size of all deltas so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes_streamed: Option<u64>,
    /// Changes with every start of the server that answers, which may be an edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server_id: Option<String>,
    /// The server takes no more streams.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full: Option<bool>,
    /// The frames come from another machine, which is away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale: Option<bool>,
}

impl Status {
    /// What a source knows at its `newest` moment.
    pub fn new(about: &About, newest: Option<&Moment>) -> Status {
        let (width, height) = newest.map_or((0, 0), |moment| moment.scale.frame_size());
        let facts = newest.map(|moment| moment.facts.clone()).filter(|facts| !facts.is_null());
        Status {
            name: about.name.clone(),
            tick: newest.map_or(0, |moment| moment.tick),
            seed: about.seed,
            fps: about.fps.map(Fps::get),
            width,
            height,
            zoom: newest.map_or(0, |moment| moment.scale.zoom()),
            state: facts.unwrap_or_else(|| serde_json::json!({}).into()),
            ..Status::default()
        }
    }
}
