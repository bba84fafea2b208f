const ENTRIES: [string, string][] = [
  ["n -> n-3", "A move. One that would make a number negative does not exist."],
  ["(x, y) -> (x-1, y+1)", "A position has one to eight numbers."],
  ["n -> n-k for k in 1..=5 if k != 3", "A move for each k that meets the condition."],
  ["n -> a, n-a for a in 1..n", "A move that leaves two heaps. Each later turn is in one of them."],
  ["n -> [n/2 for i in 0..3]", "A list of heaps. [] leaves none."],
  ["where x <= y", "Only such positions exist."],
  ["misere", "Who cannot move wins."],
  ["draws", "Play may go round, and endless play is a draw."],
  ["1..n  1..=n  {1, 3, 4}  {(1,0), (0,1)}", "Sets. The first range leaves out n."],
  ["divisors(n)  primes(n)  digits(n)  powers(2, n)", "More sets."],
  ["+ - * / %  << >> & ^ |", "Arithmetic on integers. / rounds down, and ^ is XOR."],
  ["== != < <=  && || !  x in S  c ? a : b", "Conditions."],
  ["abs min max gcd isqrt pow count_ones bit_length trailing_zeros", "Functions."],
  ["K", "Any other name is a parameter, and gets a field."],
  ["0.77", "An octal code, on its own, is a game too."],
];

export function Reference() {
  return (
    <details>
      <summary>The language</summary>
      <p class="quiet">
        Two players take turns, with the same moves, and who cannot move loses. Write one rule a line; #
        starts a comment.
      </p>
      <dl>
        {ENTRIES.map(([code, meaning]) => (
          <div key={code}>
            <dt>
              <code>{code}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">
        A position’s <em>Grundy value</em> is the least number that no move leads to. The player to move loses
        if it is 0. Several heaps or pieces together have the XOR of their values.
      </p>
    </details>
  );
}
