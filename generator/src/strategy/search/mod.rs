//! Not built yet.

use super::{Question, Reply};
use crate::error::Result;
use crate::meter::Meter;

pub(super) fn attempt(_: &Question<'_>, _: &mut Meter<'_>) -> Result<Reply> {
    Ok(Reply::Declined("it is not built yet"))
}
