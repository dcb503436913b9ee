//! The devices that backends can draw with, and the order in which they are tried.

use crate::{Kind, Options};
use rastrum_core::window::Window;
use rastrum_core::{Choice, Error, ErrorKind, Result, fail};
use std::fmt::Display;

/// Lets a player say what `auto` takes.
const OVERRIDE: &str = "RASTRUM_BACKEND";

/// What an adapter is, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// A GPU with its own memory.
    Discrete,
    /// A GPU that shares the CPU's.
    Integrated,
    /// A virtual GPU, or one that does not say.
    Other,
    /// The CPU.
    Cpu,
}

/// One device, as one backend sees it.
#[derive(Clone, Debug)]
pub struct Adapter {
    /// The backend.
    pub kind: Kind,
    /// From 1 among that backend's. Zero stands in for a backend that has none.
    pub number: u32,
    /// What it is.
    pub class: Class,
    /// For people to read.
    pub name: String,
    /// Why it cannot be used.
    pub obstacle: Option<String>,
}

/// What a backend is asked to open.
#[derive(Clone)]
#[cfg_attr(not(all(feature = "vulkan", feature = "wgpu")), allow(dead_code, reason = "for GPUs"))]
pub(crate) struct Wish {
    /// Zero is any.
    pub adapter: u32,
    pub hardware_only: bool,
    pub window: Option<Window>,
    pub options: Options,
}

/// The error for a backend that cannot be had.
pub(crate) fn unavailable(kind: Kind, reason: impl Display) -> Error {
    Error::new(ErrorKind::Unavailable, format_args!("{kind} is unavailable: {reason}"))
}

impl Adapter {
    /// The entry of a backend that has no adapter.
    pub(crate) fn none(kind: Kind, reason: impl Display) -> Self {
        let obstacle = Some(reason.to_string());
        Self { kind, number: 0, class: Class::Other, name: String::new(), obstacle }
    }
}

impl Wish {
    /// The adapters to try, best first, each with what opens it. The reasons why others will not
    /// do follow.
    pub fn rank<T>(&self, kind: Kind, mut found: Vec<(Adapter, T)>) -> Vec<Result<(Adapter, T)>> {
        found.retain(|(adapter, _)| self.adapter == 0 || adapter.number == self.adapter);
        if found.is_empty() {
            let reason = format_args!("it has no adapter {}", self.adapter);
            return vec![Err(unavailable(kind, reason))];
        }
        found.sort_by_key(|(adapter, _)| (adapter.obstacle.is_some(), adapter.class));
        let vet = |(adapter, source): (Adapter, T)| {
            let Adapter { name, obstacle, class, .. } = &adapter;
            match obstacle {
                Some(obstacle) => Err(unavailable(kind, format_args!("{name}: {obstacle}"))),
                None if self.hardware_only && *class == Class::Cpu => {
                    Err(unavailable(kind, format_args!("{name} runs on the CPU")))
                }
                None => Ok((adapter, source)),
            }
        };
        found.into_iter().map(vet).collect()
    }
}

/// What the environment has in place of `auto`, and the words that asked for it.
pub(crate) fn overriding_choice() -> Result<Option<(Choice, String)>> {
    let value = std::env::var_os(OVERRIDE).unwrap_or_default().to_string_lossy().into_owned();
    if value.is_empty() || value.eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    let (name, adapter) = value.split_once(':').unwrap_or((&value, "0"));
    let kind = Kind::ALL.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(name));
    let (Some(_), Ok(adapter)) = (kind, adapter.parse()) else {
        fail!(
            Unavailable,
            "{OVERRIDE} is {value:?}; it must be auto, software, vulkan or wgpu, or like vulkan:2"
        )
    };
    Ok(Some((Choice { kind, adapter }, format!("{OVERRIDE}={value}"))))
}
