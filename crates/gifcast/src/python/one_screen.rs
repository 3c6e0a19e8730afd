//! `gifcast.Screen`: one screen at a server's own address, with all that `show` has.

use std::collections::BTreeMap;

use anyhow::Result;
use gifcast_port::{About, Facts, Fps, Picture};
use gifcast_server::ScreenHandle;

use super::Stage;
use crate::host::{Host, Plan};
use crate::options::HostOptions;

pub struct OneScreen {
    pub host: Host,
    number: Option<u64>,
    /// It is recorded without a tick rate, so each frame lasts for as long as it showed.
    keeps_own_time: bool,
}

impl OneScreen {
    pub fn start(options: HostOptions, about: About) -> Result<OneScreen> {
        let keeps_own_time = options.record.is_some() && options.fps.is_none();
        // Only with a tick rate does a recording keep frames that come in quick succession.
        let fps = options.fps.or(keeps_own_time.then(Fps::default));
        let mut host = Host::open(Plan::new(options)?, About { fps, ..about }, BTreeMap::new())?;
        host.join_wall()?;
        Ok(OneScreen { host, number: None, keeps_own_time })
    }
}

impl Stage for OneScreen {
    fn open(&mut self, number: u64, _name: &str) -> Result<()> {
        self.number = Some(number);
        Ok(())
    }

    fn close(&mut self, _number: u64) {}

    fn screens(&self) -> Vec<(u64, &ScreenHandle)> {
        Vec::from_iter(self.number.zip(self.host.screen()))
    }

    fn show(&mut self, _number: u64, picture: Picture, tick: u64) -> Result<()> {
        if !self.keeps_own_time {
            self.host.session.skip_to(tick);
        }
        Ok(self.host.session.show(picture, Facts::Null)?)
    }

    fn rest(&mut self) -> Result<()> {
        Ok(self.host.session.keep_files_current()?)
    }

    fn overview(&self) -> Option<String> {
        None
    }
}
