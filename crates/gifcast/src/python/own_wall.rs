//! `gifcast.imshow`: a wall that has only the program's own screens.

use std::collections::BTreeMap;

use anyhow::Result;
use gifcast_codec::Scale;
use gifcast_port::{About, Moment, Picture, Port};
use gifcast_server::ScreenHandle;
use gifcast_session::Stop;
use gifcast_wall::Wall;

use super::Stage;
use crate::host::stop_on_signals;
use crate::options::HostOptions;

pub struct OwnWall {
    pub stop: Stop,
    screens: BTreeMap<u64, ScreenHandle>,
    wall: Wall,
    about: About,
}

impl OwnWall {
    pub fn start(options: &HostOptions, about: About) -> Result<OwnWall> {
        let title = options.title.as_ref().unwrap_or(&about.title);
        let wall = Wall::start_for_program(&options.prepare_server(&about)?, title)?;
        Ok(OwnWall { stop: stop_on_signals()?, screens: BTreeMap::new(), wall, about })
    }
}

impl Stage for OwnWall {
    fn open(&mut self, number: u64, name: &str) -> Result<()> {
        self.screens.insert(number, self.wall.open(name, self.about.clone())?);
        Ok(())
    }

    fn close(&mut self, number: u64) {
        if let Some(screen) = self.screens.remove(&number) {
            self.wall.close(&screen);
        }
    }

    fn screens(&self) -> Vec<(u64, &ScreenHandle)> {
        self.screens.iter().map(|(&number, screen)| (number, screen)).collect()
    }

    fn show(&mut self, number: u64, picture: Picture, tick: u64) -> Result<()> {
        let scale = Scale::new(picture.size(), None)?;
        if let Some(screen) = self.screens.get(&number) {
            screen.show(Moment { tick, ..Moment::new(picture, scale) });
        }
        Ok(())
    }

    fn overview(&self) -> Option<String> {
        Some(self.wall.host_link(self.wall.server.links().widest()))
    }
}
