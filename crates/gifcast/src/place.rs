//! The hosted workplaces that put a proxy of their own before every port.

use std::env;
use std::net::{IpAddr, Ipv4Addr};

use gifcast_server::{Links, PublicUrl};

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    CodeServer,
    /// JupyterHub, which Binder runs on too.
    Hub,
    Codespace,
}

impl Place {
    /// One may run inside another, and then the inner one comes first.
    const ALL: [Place; 3] = [Place::CodeServer, Place::Hub, Place::Codespace];

    /// The place whose proxy gives a server these `links`.
    pub fn of(links: &Links) -> Option<Place> {
        let (place, address) = Place::find()?;
        let address = address.at_port(links.port)? + links.path();
        (links.public == Some(address)).then_some(place)
    }

    fn find() -> Option<(Place, PublicUrl)> {
        Place::ALL.into_iter().find_map(|place| Some((place, place.address()?)))
    }

    /// `None` if the variables don't tell of this place, or make no address.
    fn address(self) -> Option<PublicUrl> {
        match self {
            Place::CodeServer => code_server_address(),
            Place::Hub => hub_address(),
            Place::Codespace => codespace_address(),
        }
    }

    /// What people need to know to open the link.
    pub fn advice(self, links: &Links) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(path) = links.public.as_ref().filter(|address| address.starts_with('/')) {
            lines.push(format!(
                "Put your hub's host before the path, as in https://hub.example.org{path}"
            ));
        }
        match self {
            Place::CodeServer => {}
            Place::Hub => lines.push(
                "If Jupyter answers 404, it lacks its proxy. Run `pip install jupyter-server-proxy` \
                 where Jupyter is installed, or ask the hub's admin to. Then restart your server."
                    .into(),
            ),
            Place::Codespace => lines.push(format!(
                "Only you can open this, until you make port {} public in the Ports tab.",
                links.port
            )),
        }
        lines
    }
}

/// The address that this place gives a server that listens on `host`.
pub fn public_url(host: IpAddr) -> Option<PublicUrl> {
    // The proxies connect to this address and no other.
    let is_reached = host == Ipv4Addr::LOCALHOST || host.is_unspecified();
    Place::find().filter(|_| is_reached).map(|(_, address)| address)
}

/// Can other people reach this machine's loopback?
pub fn shares_loopback() -> bool {
    variable(HUB_PREFIX).is_some()
}

const HUB_PREFIX: &str = "JUPYTERHUB_SERVICE_PREFIX";

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn code_server_address() -> Option<PublicUrl> {
    let template = variable("VSCODE_PROXY_URI")?;
    // `{{host}}` stands for a name that only the browser knows.
    let is_complete = template.contains("{{port}}") && !template.contains("{{host}}");
    template.parse().ok().filter(|_| is_complete).map(PublicUrl::behind_login)
}

fn hub_address() -> Option<PublicUrl> {
    let prefix = variable(HUB_PREFIX)?;
    // This has a host if each user has a subdomain. JUPYTERHUB_HOST is then the hub's own.
    let callback = variable("JUPYTERHUB_OAUTH_CALLBACK_URL");
    let candidates = [
        variable("JUPYTERHUB_PUBLIC_URL"),
        callback.and_then(|url| url.strip_suffix("oauth_callback").map(str::to_owned)),
        Some(prefix),
    ];
    candidates.into_iter().flatten().find_map(|jupyter| PublicUrl::through_jupyter(&jupyter).ok())
}

fn codespace_address() -> Option<PublicUrl> {
    let name = variable("CODESPACE_NAME")?;
    let domain = variable("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN")?;
    ["https://", &name, "-{{port}}.", &domain].concat().parse().ok()
}
