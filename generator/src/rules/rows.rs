//! A set of integers, or of tuples of them, whose members are known.

/// The members in order, each once, stored by column.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rows {
    /// As many as a member has integers; none if the set is empty.
    columns: Vec<Vec<i128>>,
    /// The same, if every integer fits 64 bits.
    narrow: Option<Vec<Vec<i64>>>,
}

impl Rows {
    /// The `members` must all be as wide.
    pub fn new<R: AsRef<[i128]> + Ord>(mut members: Vec<R>) -> Self {
        members.sort_unstable();
        members.dedup();
        let width = members.first().map_or(0, |first| first.as_ref().len());
        let column = |at: usize| members.iter().map(|member| member.as_ref()[at]).collect();
        let columns: Vec<Vec<i128>> = (0..width).map(column).collect();
        let narrowed = |column: &Vec<i128>| column.iter().map(|&it| it.try_into().ok()).collect();
        Self { narrow: columns.iter().map(narrowed).collect(), columns }
    }

    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// `None` for the empty set, which fits any width.
    pub fn width(&self) -> Option<usize> {
        (!self.columns.is_empty()).then_some(self.columns.len())
    }

    pub fn get(&self, row: usize, column: usize) -> i128 {
        self.columns[column][row]
    }

    /// Writes one member's integers into `slots`.
    #[inline(always)]
    pub fn write(&self, row: usize, slots: &mut [i128]) {
        slots.iter_mut().zip(&self.columns).for_each(|(slot, column)| *slot = column[row]);
    }

    pub fn narrow_column(&self, column: usize) -> Option<&[i64]> {
        Some(&self.narrow.as_ref()?[column])
    }

    /// For a set of integers.
    pub fn contains(&self, value: i128) -> bool {
        self.columns.first().is_some_and(|column| column.binary_search(&value).is_ok())
    }

    /// For a set of integers: whether one is from `least` to `most`.
    pub fn has_any_within(&self, least: i128, most: i128) -> bool {
        let next = self.columns.first().and_then(|it| it.get(it.partition_point(|&it| it < least)));
        next.is_some_and(|&next| next <= most)
    }

    pub fn contains_tuple(&self, member: &[i128]) -> bool {
        // The rows that agree so far are in the order of the next column.
        let (mut rows, last) = (0..self.len(), member.len() - 1);
        for (column, &item) in self.columns.iter().zip(&member[..last]) {
            let [start, end] = [i128::lt, i128::le].map(|is_before| {
                rows.start + column[rows.clone()].partition_point(|it| is_before(it, &item))
            });
            rows = start..end;
        }
        self.columns.last().is_some_and(|column| column[rows].binary_search(&member[last]).is_ok())
    }
}
