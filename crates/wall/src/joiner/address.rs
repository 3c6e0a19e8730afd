//! The address that a wall shows, as people type it.

use std::fmt;
use std::str::FromStr;

use url::Url;

use crate::code::Code;

/// A wall's address, with its code. Only the former is shown.
#[derive(Clone)]
pub struct WallAddress {
    /// It ends in a slash.
    wall: Url,
    code: Code,
}

/// The text is not what a wall shows.
#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    /// It is no address at all.
    #[error("give the address that the wall shows, as in 192.168.1.5:5002/k7m3xw")]
    NoAddress,
    /// It lacks the code.
    #[error("it must end in the wall's code of six characters, as in 192.168.1.5:5002/k7m3xw")]
    NoCode,
}

impl FromStr for WallAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<WallAddress, AddressError> {
        let text = text.trim().trim_end_matches(['/', '.']);
        let scheme = if text.contains("://") { "" } else { "http://" };
        let mut url =
            Url::parse(&format!("{scheme}{text}")).map_err(|_| AddressError::NoAddress)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(AddressError::NoAddress);
        }
        let (folder, code) = url.path().rsplit_once('/').ok_or(AddressError::NoCode)?;
        let code = code.replace("%20", "").parse().map_err(|_| AddressError::NoCode)?;
        url.set_path(&format!("{folder}/"));
        url.set_query(None);
        url.set_fragment(None);
        Ok(WallAddress { wall: url, code })
    }
}

impl WallAddress {
    /// With the code, and with the password for a proxy if there is one.
    pub(super) fn url(&self) -> String {
        format!("{}{}", self.wall, self.code)
    }

    pub(super) fn is_https(&self) -> bool {
        self.wall.scheme() == "https"
    }
}

impl fmt::Display for WallAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.wall.origin().ascii_serialization(), self.wall.path())
    }
}

impl fmt::Debug for WallAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "WallAddress({self})")
    }
}
