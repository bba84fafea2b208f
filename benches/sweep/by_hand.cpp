// Three games as a contest programmer would write them. Each prints how many positions of a box
// are lost.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

// Hyper Knights, less the leaps (a, b) with (x*y + a) % 7 == 3: memoised recursion.
struct Knights {
    int room;
    std::vector<signed char> memo;

    explicit Knights(int side) : room(side * 3 / 2 + 1), memo(room * room, -1) {}

    int grundy(int x, int y) {
        static const int leaps[6][2] = {{1, -2}, {-1, -3}, {-1, -2}, {-2, -1}, {-3, -1}, {-2, 1}};
        signed char& known = memo[x * room + y];
        if (known >= 0) return known;
        unsigned seen = 0;
        for (const auto& [a, b] : leaps) {
            if (x + a >= 0 && y + b >= 0 && (x * y + a + 7) % 7 != 3) {
                seen |= 1U << grundy(x + a, y + b);
            }
        }
        return known = static_cast<signed char>(__builtin_ctz(~seen));
    }
};

long knights(int side) {
    Knights game(side);
    long losses = 0;
    for (int x = 0; x < side; x++) {
        for (int y = 0; y < side; y++) losses += game.grundy(x, y) == 0;
    }
    return losses;
}

// Wythoff's values, by trying every move.
long wythoff(int side) {
    std::vector<unsigned short> values(side * side);
    std::vector<int> seen_at(3 * side, -1);
    long losses = 0;
    for (int x = 0; x < side; x++) {
        for (int y = 0; y < side; y++) {
            const int cell = x * side + y;
            for (int k = 1; k <= x; k++) seen_at[values[cell - k * side]] = cell;
            for (int k = 1; k <= y; k++) seen_at[values[cell - k]] = cell;
            for (int k = std::min(x, y); k > 0; k--) seen_at[values[cell - k * (side + 1)]] = cell;
            while (seen_at[values[cell]] == cell) values[cell]++;
            losses += values[cell] == 0;
        }
    }
    return losses;
}

// Equal takes from one, two or three piles: a flag for each line that has a loss on it.
long stones(int side) {
    const auto flags = [side] { return std::vector<char>(4 * side * side); };
    auto along_x = flags(), along_y = flags(), along_xy = flags();
    auto along_xz = flags(), along_yz = flags(), along_xyz = flags();
    const auto line = [side](int a, int b) { return (a + side) * 2 * side + b + side; };
    long losses = 0;
    for (int x = 0; x < side; x++) {
        for (int y = 0; y < side; y++) {
            for (int z = 0; z < side; z++) {
                char &a = along_x[line(y, z)], &b = along_y[line(x, z)];
                char &c = along_xy[line(y - x, z)], &d = along_xz[line(y, z - x)];
                char &e = along_yz[line(x, z - y)], &f = along_xyz[line(y - x, z - x)];
                if (a || b || c || d || e || f) continue;
                a = b = c = d = e = f = 1;
                losses++;
                break;  // The rest of this line along z is won.
            }
        }
    }
    return losses;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string game = argv[1];
    const int side = std::atoi(argv[2]);
    const auto solve = game == "knights" ? knights : game == "wythoff" ? wythoff : stones;
    std::printf("%ld\n", solve(side));
}
