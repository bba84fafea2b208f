//! What a tablebase and a keyed table share on their way to code.

use crate::base::Result;
use crate::emit::{Accessor, Language, Others};
use crate::table::Packing;
use crate::table::keyed::Keyed;
use crate::table::source::room_to_pack;

/// Packs at least one pair of a key and its value, solved under a limit of so many `bytes`. The keys
/// ascend.
pub(super) fn lookup(
    pairs: &mut dyn Iterator<Item = (u64, u64)>,
    others: Others,
    packing: Packing,
    bytes: u64,
) -> Result<Accessor> {
    let (room, mut accessor) = (room_to_pack(bytes), Accessor::new(&["key"]));
    let keyed = Keyed::of(pairs, others, packing, &room)
        .map_err(|error| error.of_retrograde(room.limit()).during("packing the table"))?;
    accessor.needs_narrow_arguments = true;
    accessor.lookup.result = accessor.keyed(keyed);
    Ok(accessor)
}

/// The last calls that the emitted comment quotes.
pub(super) fn calls_after(packing: Packing, language: Language, name: &str) -> String {
    let packing = match packing {
        Packing::Smallest => String::new(),
        other => format!(".packing(Packing::{other:?})"),
    };
    format!("{packing}.{}({name:?})", format!("{language:?}").to_lowercase())
}
