// Five games as a contest programmer would write them. Each prints how many positions of a box
// are lost.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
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

// A sheet loses a row and a column, which leaves four sheets.
long sheet(int side) {
    std::vector<int> values(side * side), seen_at(4 * side * side, -1);
    const auto at = [&](int w, int h) { return values[w * side + h]; };
    for (int cell = 0; cell < side * side; cell++) {
        const int w = cell / side, h = cell % side;
        for (int a = 0; a < w; a++) {
            for (int b = 0; b < h; b++) {
                const int c = w - 1 - a, d = h - 1 - b;
                seen_at[at(a, b) ^ at(a, d) ^ at(c, b) ^ at(c, d)] = cell;
            }
        }
        while (seen_at[values[cell]] == cell) values[cell]++;
    }
    return std::count(values.begin(), values.end(), 0);
}

// A cuboid loses a plane along each axis, which leaves eight cuboids.
long cuboid(int side) {
    const int volume = side * side * side;
    std::vector<int> values(volume), seen_at(4 * volume, -1);
    const auto at = [&](int x, int y, int z) { return values[(x * side + y) * side + z]; };
    for (int cell = 0; cell < volume; cell++) {
        const int x = cell / side / side, y = cell / side % side, z = cell % side;
        for (int a = 0; a < x; a++) {
            for (int b = 0; b < y; b++) {
                for (int c = 0; c < z; c++) {
                    const int d = x - 1 - a, e = y - 1 - b, f = z - 1 - c;
                    seen_at[at(a, b, c) ^ at(a, b, f) ^ at(a, e, c) ^ at(a, e, f) ^ at(d, b, c) ^
                            at(d, b, f) ^ at(d, e, c) ^ at(d, e, f)] = cell;
                }
            }
        }
        while (seen_at[values[cell]] == cell) values[cell]++;
    }
    return std::count(values.begin(), values.end(), 0);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::map<std::string, long (*)(int)> games = {
        {"knights", knights}, {"wythoff", wythoff}, {"stones", stones},
        {"sheet", sheet},     {"cuboid", cuboid},
    };
    std::printf("%ld\n", games.at(argv[1])(std::atoi(argv[2])));
}
